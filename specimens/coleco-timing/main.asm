; Drums. Up starts. The shift register, which the controls stir, picks each beat's drum and its wait.
; A gauge runs down to the beat, and that drum's button must then be pressed within three frames. Any
; other press, or none, ends the run. A run of twelve clears the stage.
;
; The fault is in Curtain. It blanks the screen with DISPLAY_OFF, which turns the NMI off as well, and
; then waits for a frame: hang. With -D MENDED=1, the NMI stays on.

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

BEATS           equ 12
WINDOW          equ 3           ; in frames, as are the next three
SHORTEST_WAIT   equ 14
WAIT_MASK       equ $0F         ; what chance adds to that
CURTAIN_FRAMES  equ 30
LEFT_AT         equ GAUGE_AT+2*COLUMNS
RIGHT_AT        equ GAUGE_AT+3*COLUMNS

        RAM_AREA Variables,RAM_START,256
vblank:         ds 1            ; set by the NMI
ticks:          ds 2            ; frames since the start
random:         ds 1
held:           ds 1
pressed:        ds 1
drum:           ds 1            ; FIRE or FIRE2
due:            ds 1            ; frames until the window has shut
streak:         ds 1            ; beats in this run
VariablesEnd:

        ROM_FIXED
        db $55,$AA              ; start at once, with no title screen
        dw 0,0,0,0
        dw Start
        rept 7                  ; RST 08 to RST 38
        ret
        db 0,0
        endm
        jp Nmi

Start:  di
        ld sp,STACK_TOP
        in a,(VDP_STATUS)
        ld c,DISPLAY_OFF
        call SetDisplay
        ld hl,RAM_START
        ld b,VariablesEnd-RAM_START
_clear: ld (hl),0
        inc hl
        djnz _clear
        ld a,1
        ld (random),a
        call TURN_OFF_SOUND
        call LoadVideo
        in a,(VDP_STATUS)       ; drops an old interrupt
        ld c,DISPLAY_ON
        call SetDisplay

; Flickers the gauge until the stick is pushed up.
Title:  call NextFrame
        ld a,(random)
        and $1F
        ld de,GAUGE_AT
        call ShowGauge
        ld a,(pressed)
        and STICK_UP
        jr z,Title
        call NextBeat

Frame:  call NextFrame
        call ShowDrums
        call Judge
        ld a,(streak)
        cp BEATS
        call z,Curtain
        jr Frame

; Counts down to the beat, and judges a press. Changes AF, B and HL.
Judge:  ld hl,due
        dec (hl)
        jr z,_miss
        ld a,(pressed)
        and FIRE+FIRE2
        ret z
        ld b,a
        ld a,(drum)
        cp b
        jr nz,_miss
        ld a,(hl)
        cp WINDOW+1
        jr nc,_miss
        ld hl,streak
        inc (hl)
        jr NextBeat
_miss:  xor a
        ld (streak),a           ; and go on into NextBeat

; Picks the next drum and its wait. Changes AF and B.
NextBeat:
        call NextRandom
        ld b,a
        and WAIT_MASK
        add a,SHORTEST_WAIT+WINDOW
        ld (due),a
        ld a,FIRE
        bit 5,b
        jr z,_store
        ld a,FIRE2
_store: ld (drum),a
        ret

; Blanks the screen for half a second, and starts a new run. Changes AF, BC, D and HL.
Curtain:
        if MENDED
        ld c,DISPLAY_OFF+VDP_NMI
        else
        ld c,DISPLAY_OFF
        endif
        call SetDisplay
        ld d,CURTAIN_FRAMES
_dark:  call NextFrame
        dec d
        jr nz,_dark
        xor a
        ld (streak),a
        ld c,DISPLAY_ON
        jp SetDisplay

; Shows the run, and the wait on the row of the drum that is due. Changes AF, BC, DE and HL.
ShowDrums:
        ld a,(streak)
        ld de,GAUGE_AT
        call ShowGauge
        ld de,LEFT_AT
        ld hl,RIGHT_AT
        ld a,(drum)
        cp FIRE
        jr z,_show
        ex de,hl
_show:  ld a,(due)
        call ShowGauge
        ex de,hl
        xor a
        jp ShowGauge

; Tells the main loop that the picture has ended.
Nmi:    push af
        ld a,1
        ld (vblank),a
        in a,(VDP_STATUS)
        pop af
        retn

; Waits for the vertical blank, counts it, reads the controls and steps the shift register.
; Changes AF, B and HL.
NextFrame:
        xor a
        ld (vblank),a
_wait:  halt
        ld a,(vblank)
        or a
        jr z,_wait
        ld hl,(ticks)
        inc hl
        ld (ticks),hl
        call ReadControls
        ld hl,random            ; the controls stir it, but never to zero
        ld a,(held)
        xor (hl)
        jr z,NextRandom
        ld (hl),a
                                ; and go on into NextRandom

; Steps the shift register, and gives it in A.
NextRandom:
        ld a,(random)
        srl a
        jr nc,_keep
        xor TAPS
_keep:  ld (random),a
        ret

; Sets `held` to the stick and both buttons, and `pressed` to what is new of them. Changes AF, B and HL.
ReadControls:
        out (KEYPAD_MODE),a
        in a,(CONTROLLER_1)
        cpl
        and BUTTON_MASK
        add a,a
        ld b,a
        out (STICK_MODE),a
        in a,(CONTROLLER_1)
        cpl
        and STICK+FIRE
        or b
        ld hl,held
        ld b,(hl)
        ld (hl),a
        xor b
        and (hl)
        ld (pressed),a
        ret

; Writes C to the VDP's register 1. Changes AF.
SetDisplay:
        ld a,c
        out (VDP_CONTROL),a
        ld a,VDP_REGISTER+VDP_MODE_1
        out (VDP_CONTROL),a
        ret

; Loads the font, and shows the game's name on an empty screen. Changes every register.
LoadVideo:
        call MODE_1
        ld hl,0
        ld de,$4000
        xor a
        call FILL_VRAM
        call LOAD_ASCII
        ld hl,COLOUR_TABLE
        ld de,32
        ld a,WHITE_ON_BLUE
        call FILL_VRAM
        ld de,SPRITE_TABLE
        call AimVram
        ld a,END_OF_SPRITES
        out (VDP_DATA),a
        ld hl,Banner
        ld de,BANNER_AT
        ld bc,BannerEnd-Banner
        jp WRITE_VRAM

; Makes the next writes go to VRAM at DE. Changes AF.
AimVram:
        ld a,e
        out (VDP_CONTROL),a
        ld a,d
        or VDP_WRITE
        out (VDP_CONTROL),a
        ret

; Shows a row of A stars at DE, slowly enough to be safe at any time. Changes AF and BC.
ShowGauge:
        ld c,a
        call AimVram
        ld b,COLUMNS
_cell:  ld a,' '
        dec c
        jp m,_put
        ld a,'*'
_put:   out (VDP_DATA),a
        djnz _cell
        ret

Banner: db "DRUMS"
BannerEnd:
