; A MegaCart that comes back to its fixed bank and to its RAM, and refers to later banks from earlier ones.

        include "coleco.inc"
        MEGACART 128

        RAM_AREA Variables,RAM_START,RAM_SIZE-64
score:  ds 2
        RAM_AREA Expansion,SGM_RAM_START,SGM_RAM_SIZE-RAM_SIZE
buffer: ds 300

        ROM_FIXED
        db $55,$AA
        dw 0,0,0,0,Start
Start:  ld a,(Tune.switch)
        ld hl,Tune
        ld b,Stage.bank
_wait:  djnz _wait

        ROM_BANK 2
Stage:  BANKED Stage
        db THIS_BANK
        dw Tune,lives,Finish

        RAM_AREA Variables
lives:  ds 1

        ROM_BANK 2
        ALIGN 16
Tiles:  db 1,2,3
        include "end_bank.inc"

        ROM_BANK 0
        db "first"
        include "end_bank.inc"

        ROM_BANK 5
        ds 5,7
Tune:   BANKED Tune
        dw Tiles,Stage.switch,buffer
        include "end_bank.inc"

        ROM_FIXED
Finish: ld (score),hl
_wait:  jr _wait
