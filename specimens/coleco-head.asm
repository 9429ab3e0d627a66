; What each ColecoVision specimen begins with: names, and the first variables.

        include "coleco.inc"

        if !defined MENDED
MENDED          equ 0
        endif

STACK_TOP       equ $73B9       ; the BIOS's variables lie above
NAME_TABLE      equ $1800       ; where MODE_1 puts these three
SPRITE_TABLE    equ $1B00
COLOUR_TABLE    equ $2000
COLUMNS         equ 32
ROWS            equ 24
BANNER_AT       equ NAME_TABLE+4*COLUMNS+12
GAUGE_AT        equ NAME_TABLE+8*COLUMNS
WHITE_ON_BLUE   equ $F4
DISPLAY_OFF     equ VDP_16K
DISPLAY_ON      equ VDP_16K+VDP_DISPLAY+VDP_NMI
TAPS            equ $B4

STICK           equ $0F         ; the bits of `held` and `pressed`
FIRE            equ $40
FIRE2           equ $80

        RAM_AREA Variables,RAM_START,256
vblank:         ds 1            ; set by the NMI
ticks:          ds 2            ; frames since the start
random:         ds 1
held:           ds 1
pressed:        ds 1
