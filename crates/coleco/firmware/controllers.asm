; Sticks, keypads and spinners. Every routine leaves the ports in stick mode, where the spinners can be read.

; A player's enable byte in the controller map. The two are followed by five bytes for each player.
ENABLE_FIRE     equ 0           ; bit numbers, in the order of the five bytes
ENABLE_STICK    equ 1
ENABLE_SPINNER  equ 2
ENABLE_ARM      equ 3
ENABLE_KEYPAD   equ 4
ENABLE_PLAYER   equ 7
PLAYER_FIELDS   equ 5
NO_KEY          equ 15

; The key for each inverted keypad nibble: 10 is *, and 11 is #.
key_numbers:
        db NO_KEY,6,1,3,9,0,10,NO_KEY,2,11,7,NO_KEY,5,4,8,NO_KEY

; Each selects a mode. The call and return give the lines time to settle. 23 cycles.
select_keypads:
        out (KEYPAD_MODE),a
        ret
select_sticks:
        out (STICK_MODE),a
        ret

; Clears the readings, the spinners' counts and the players' bytes of the controller map. Changes AF, B and HL.
; 1,340 cycles.
CONTROLLER_INIT:
        call select_sticks
        ld hl,DEBOUNCE
        ld b,TABLE_ADDRESSES-DEBOUNCE
        call clear_bytes
        ld hl,(CONTROLLER_MAP)
        ld a,h
        sub $20
        cp $80-$20
        ret nc                  ; a pointer into ROM means that the program has no map
        inc hl
        inc hl
        ld b,2*PLAYER_FIELDS
clear_bytes:
        ld (hl),0
        inc hl
        djnz clear_bytes
        ret

; Returns in A the port of player H (0 or 1), inverted, in whichever mode is selected. Changes F. Up to 51 cycles.
CONT_READ:
        ld a,h
        or a
        jr nz,read_player_2
        in a,(CONTROLLER_1)
        cpl
        ret
read_player_2:
        in a,(CONTROLLER_2)
        cpl
        ret

; Reads both players' ports, inverted, into STICKS and KEYPADS. Changes AF. 242 cycles.
CONTROLLER_SCAN:
        call select_sticks
        in a,(CONTROLLER_1)
        cpl
        ld (STICKS),a
        in a,(CONTROLLER_2)
        cpl
        ld (STICKS+1),a
        call select_keypads
        in a,(CONTROLLER_1)
        cpl
        ld (KEYPADS),a
        in a,(CONTROLLER_2)
        cpl
        ld (KEYPADS+1),a
        jr select_sticks

; For the maskable interrupt: counts a step of either spinner. Changes AF and HL. 104 cycles with none.
UPDATE_SPINNER:
        ld hl,SPIN_COUNTS
        in a,(CONTROLLER_1)
        call count_spin
        inc hl
        in a,(CONTROLLER_2)
count_spin:
        bit SPIN_PULSE_BIT,a
        ret nz
        inc (hl)
        bit SPIN_WAY_BIT,a
        ret nz
        dec (hl)
        dec (hl)
        ret

; Reads player H (0 or 1). If L is 0, returns the left button ($40 or 0) in H, the stick in L, and in E the spinner's
; count, which it clears. Otherwise returns the right button in H and the key in L. Changes AF.
; 375 cycles for the keypad.
DECODER:
        ld a,l
        or a
        jr nz,decode_keypad
        push hl
        ld a,h
        ld hl,SPIN_COUNTS
        call add_a_to_hl
        ld e,(hl)
        ld (hl),0
        pop hl
        call select_sticks
        call CONT_READ
split_reading:
        ld l,a
        and BUTTON_MASK
        ld h,a
        ld a,l
        and $0F
        ld l,a
        ret
decode_keypad:
        call select_keypads
        call CONT_READ
        call select_sticks
        call split_reading
        call key_number
        ld l,a
        ret

; Turns the inverted keypad nibble A into its key. Changes F. 107 cycles.
key_number:
        push hl
        ld hl,key_numbers
        call add_a_to_hl
        ld a,(hl)
        pop hl
        ret

; Updates the enabled bytes of the controller map. A change is reported once, when two calls in a row have seen it.
; Changes AF, BC, DE and HL. About 2,240 cycles with everything enabled and at rest.
POLLER:
        call CONTROLLER_SCAN
        push ix
        ld hl,(CONTROLLER_MAP)
        ld c,(hl)
        inc hl
        ld b,(hl)
        inc hl
        ex de,hl
        push bc
        push de
        ld hl,DEBOUNCE
        ld ix,SPIN_COUNTS
        call poll_player
        pop de
        pop bc
        ld c,b
        ld hl,PLAYER_FIELDS
        add hl,de
        ex de,hl
        ld hl,DEBOUNCE+2*PLAYER_FIELDS
        inc ix
        call poll_player
        pop ix
        ret

; C is the player's enable byte, DE its bytes in the map, HL its part of DEBOUNCE, and IX its spinner's count.
poll_player:
        bit ENABLE_PLAYER,c
        ret z

        ld a,(ix+STICKS-SPIN_COUNTS)
        and BUTTON_MASK
        bit ENABLE_FIRE,c
        call poll_field

        ld a,(ix+STICKS-SPIN_COUNTS)
        and $0F
        bit ENABLE_STICK,c
        call poll_field

        bit ENABLE_SPINNER,c
        jr z,spinner_polled
        ld b,(ix+0)
        ld (ix+0),0
        ld a,(de)
        add a,b
        ld (de),a
spinner_polled:
        inc de

        ld a,(ix+KEYPADS-SPIN_COUNTS)
        and BUTTON_MASK
        bit ENABLE_ARM,c
        call poll_field

        bit ENABLE_KEYPAD,c
        ret z
        ld a,(ix+KEYPADS-SPIN_COUNTS)
        and $0F
        call settle
        ret nz
        call key_number
        ld (de),a
        ret

; Unless Z is set, reports the reading A at DE once it has settled. Moves DE and HL on to the next field.
poll_field:
        jr z,field_polled
        call settle
        jr nz,field_polled
        ld (de),a
field_polled:
        inc de
        inc hl
        inc hl
        ret

; HL holds the last reading, and then whether it was reported. Sets Z if the reading A is to be reported now.
settle:
        cp (hl)
        ld (hl),a
        inc hl
        jr nz,reading_changed
        bit 0,(hl)
        ld (hl),1
        dec hl
        ret
reading_changed:
        ld (hl),0
        dec hl
        ret
