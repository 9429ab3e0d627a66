; Vault. The left button starts. The door wants the 16 keys of Code, from the keypad. A key counts once
; it has been steady for three frames, and a wrong one takes back the last four.
;
; The fault is in OpenDoor. It fills the whole screen with `otir`, which is safe in the vertical blank,
; but the copy outlasts that: vram-too-fast. With -D MENDED=1, it uses a slower loop.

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

KEYS            equ 16
STEADY          equ 3           ; in frames
SETBACK         equ 4

        RAM_AREA Variables,RAM_START,256
vblank:         ds 1            ; set by the NMI
ticks:          ds 2            ; frames since the start
random:         ds 1
held:           ds 1
pressed:        ds 1
key:            ds 1            ; the keypad's code
lastKey:        ds 1
steady:         ds 1            ; frames for which it has been so, up to STEADY
progress:       ds 1            ; right keys so far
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

; Flickers the gauge until the left button is pressed.
Title:  call NextFrame
        ld a,(random)
        and $1F
        ld de,GAUGE_AT
        call ShowGauge
        ld a,(pressed)
        and FIRE
        jr z,Title

Frame:  call NextFrame
        call TryKey
        ld a,(progress)
        ld de,GAUGE_AT
        call ShowGauge
        ld a,(progress)
        cp KEYS
        call z,OpenDoor
        jr Frame

; Checks a key against the code, in the frame in which it becomes steady. Changes AF, BC, DE and HL.
TryKey: ld a,(key)
        ld b,a
        ld hl,lastKey
        cp (hl)
        ld (hl),a
        ld hl,steady
        jr z,_same
        ld (hl),0
_same:  cp KEY_NONE
        ret z
        ld a,(hl)
        cp STEADY
        ret z
        inc a
        ld (hl),a
        cp STEADY
        ret nz
        ld a,(progress)
        ld e,a
        ld d,0
        ld hl,Code
        add hl,de
        ld a,b
        cp (hl)
        ld a,e
        jr nz,_wrong
        inc a
        jr _store
_wrong: sub SETBACK
        jr nc,_store
        xor a
_store: ld (progress),a
        ret

; Fills the screen with gold, and locks up again. Changes AF, BC, DE and HL.
OpenDoor:
        xor a
        ld (progress),a
        ld de,NAME_TABLE
        call AimVram
        ld d,ROWS
_row:   ld hl,Gold
        ld bc,COLUMNS*256+VDP_DATA
        if MENDED
_tile:  outi
        jp nz,_tile
        else
        otir
        endif
        dec d
        jr nz,_row
        ret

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
        and KEYPAD_MASK
        ld (key),a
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

Banner: db "VAULT"
BannerEnd:

Code:   db KEY_7,KEY_2,KEY_9,KEY_9,KEY_0,KEY_4,KEY_STAR,KEY_1
        db KEY_8,KEY_3,KEY_5,KEY_HASH,KEY_6,KEY_2,KEY_0,KEY_7
Gold:   ds COLUMNS,'$'
