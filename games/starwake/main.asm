; Starwake: a vertical shooter on a 256K MegaCart, for a stock ColecoVision. This file starts the console, runs each
; frame and lays out the banks. Unless it says otherwise, a routine may change any register.
; A routine's cycles include what it calls. "About" gives one measured case, and not the worst.

        include "coleco.inc"
        MEGACART 256

        if !defined NAIVE_SPACING
NAIVE_SPACING   equ 0           ; 1 builds the generators' faulty spacing rule
        endif

SWITCH          equ $FFF0       ; a read of SWITCH+N puts bank N at $C000
HOME_BANK       equ 0           ; the music and the sprites. Whoever switches it out puts it back
WALL_BANK       equ 1           ; and the next
BOSS_BANK       equ 3           ; and the next four
TITLE_BANK      equ 8
ENDING_BANK     equ 9           ; and the next three

        include "memory.asm"

        ROM_FIXED
        db $55,$AA              ; start at once
        dw 0,0,0,0
        dw Start
        rept 7                  ; RST $08 to $38
        ret
        db 0,0
        endm
        jp Nmi

; The BIOS jumps here. Once the title is open, the NMI does everything.
Start:  di
        ld sp,RAM_START+RAM_SIZE
        call VideoOff
        ld hl,RAM_START
        ld bc,RAM_SIZE-STACK
        call ClearRam
        out (STICK_MODE),a
        call GoHome
        call MusicInit
        call InitVideo
        ld a,PLAIN_SHIPS
        ld (shipsOffered),a
        ld hl,OpenTitle
        call Load
_idle:  halt
        jr _idle

; The game runs in the NMI, starting as the picture ends. An NMI that finds the last one still at work leaves the
; VDP alone, so no write to it is ever split, and counts a dropped frame.
Nmi:    push af
        ld a,(busy)
        or a
        jr nz,_late
        inc a
        ld (busy),a
        in a,(VDP_STATUS)
        call Frame
        ld hl,(opener)
        ld a,h
        or l
        call nz,Load
        xor a
        ld (busy),a
        in a,(VDP_STATUS)       ; after a dropped frame, this lets the NMI come again
        pop af
        retn
_late:  ld a,(lateFrames)
        inc a
        ld (lateFrames),a
        pop af
        retn

; One frame of any scene. The manifest holds it to a budget.
Frame:  call SendSprites
        ld hl,ticks
        inc (hl)
        ld hl,(scene)
        call JumpHl
        call ListSprites
        jp MusicFrame

; Has the routine at HL open a scene when this frame is over. About 50 cycles.
Open:   ld (opener),hl
        ret

; Runs the opener at HL on an empty, dark screen, for as long as it takes. It gives its scene's routine in HL.
Load:   push hl
        call VideoOff
        call MusicStop
        ld a,1
        call MusicPause         ; or a note would hang while the art loads
        ld hl,sceneRam
        ld bc,sceneRamEnd-sceneRam
        call ClearRam
        call ClearScreen
        pop hl
        call JumpHl
        ld (scene),hl
        xor a
        call MusicPause
        call ListSprites
        call SendSprites
        jp VideoOn

        include "tools.asm"
        include "controls.asm"
        include "video.asm"
        include "scenery.asm"
        include "panel.asm"
        include "objects.asm"
        include "waves.inc"
        include "generators.asm"
        include "enemies.asm"
        include "combat.asm"
        include "bullets.asm"
        include "ship.asm"
        include "weapons.asm"
        include "pickups.asm"
        include "boss.asm"
        include "attacks.asm"
        include "play.asm"
        include "stages.asm"
        include "title.asm"
        include "endings.asm"

        ROM_BANK HOME_BANK
        include "music.inc"
        include "sprites.inc"
        include "ships.inc"
        include "font.inc"
        include "end_bank.inc"

        ROM_BANK WALL_BANK
        include "wall1.inc"
        include "wall2.inc"
        include "wall3.inc"
        include "end_bank.inc"

        ROM_BANK WALL_BANK+1
        include "wall4.inc"
        include "wall5.inc"
        include "end_bank.inc"

        ROM_BANK BOSS_BANK+0
        include "boss1.inc"
        include "end_bank.inc"

        ROM_BANK BOSS_BANK+1
        include "boss2.inc"
        include "end_bank.inc"

        ROM_BANK BOSS_BANK+2
        include "boss3.inc"
        include "end_bank.inc"

        ROM_BANK BOSS_BANK+3
        include "boss4.inc"
        include "end_bank.inc"

        ROM_BANK BOSS_BANK+4
        include "boss5.inc"
        include "end_bank.inc"

        ROM_BANK TITLE_BANK
        include "title.inc"
        include "end_bank.inc"

        ROM_BANK ENDING_BANK+0
        include "endings1.inc"
        include "end_bank.inc"

        ROM_BANK ENDING_BANK+1
        include "endings2.inc"
        include "end_bank.inc"

        ROM_BANK ENDING_BANK+2
        include "endings3.inc"
        include "end_bank.inc"

        ROM_BANK ENDING_BANK+3
        include "endings4.inc"
        include "end_bank.inc"
