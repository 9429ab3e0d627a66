; A small shooter: a plain cartridge of up to 32K that calls no BIOS routine.
; This file starts the console and runs each frame.

        include "coleco.inc"
        include "memory.asm"

        ROM_FIXED
        db $55,$AA              ; start at once, with no title screen
        dw 0,0,0,0              ; tables that only the BIOS's routines use
        dw Start
        rept 7                  ; RST 08 to RST 38
        ret
        db 0,0
        endm
        jp Nmi

Start:  di
        ld sp,RAM_END
        call VideoOff           ; a reset leaves the VDP as it was, so its NMI may be on
        ld hl,RAM_START         ; RAM holds anything until this
        ld de,RAM_START+1
        ld bc,RAM_SIZE-1
        ld (hl),0
        ldir
        out (STICK_MODE),a
        call MusicInit
        call ScatterStars
        call ListSprites
        call LoadVideo
        ld hl,Title_Tune
        call MusicPlay
        call VideoOn
Idle:   halt
        jr Idle

; The whole game runs in the NMI, as the picture ends. The VDP raises no other until its status is read, and that
; comes last. So nothing can interrupt a write to the VDP, and a frame that runs long only delays the next.
Nmi:    call Frame
        in a,(VDP_STATUS)
        retn

Frame:  call SendSprites        ; VRAM first, while the beam is off the picture
        call MoveStars
        call DrawPanels
        call MusicFrame
        ld hl,ticks
        inc (hl)
        call ReadStick
        call RunGame
        jp ListSprites

; Sets `stick` to the controls that are held, and `pressed` to those that are new. Changes AF, B and HL.
ReadStick:
        in a,(CONTROLLER_1)
        cpl
        ld hl,stick
        ld b,(hl)
        ld (hl),a
        xor b
        and (hl)
        ld (pressed),a
        ret

; Gives a random byte in A. Changes nothing else but F.
Random: push bc
        ld a,(seed)
        ld b,a
        add a,a
        add a,a
        add a,b
        add a,59
        ld (seed),a
        rrca                    ; its low bits repeat soonest
        rrca
        rrca
        xor b
        pop bc
        ret

        include "video.asm"
        include "scenery.asm"
        include "game.asm"
        include "actors.asm"
        include "sprites.inc"
        include "tiles.inc"
        include "music.inc"

        RAM_AREA Variables
MusicRam:
        ds MUSIC_RAM
