; Small sums. The first four lie at addresses that programs call directly.

; Decrements the low nibble of (HL), and sets Z if it is now 0. Changes AF. 64 cycles.
DECLSN:
        ld a,(hl)
        dec a
        xor (hl)
        and $0F
        xor (hl)
        ld (hl),a
        and $0F
        ret

        place $019B
; Decrements the high nibble of (HL), and sets Z if it is now 0. Changes AF. 43 cycles.
DECMSN:
        ld a,(hl)
        sub $10
        ld (hl),a
        and $F0
        ret

        place $01A6
; Copies the high nibble of (HL) to its low one. Changes AF. 71 cycles.
MSNTOLSN:
        ld a,(hl)
        rrca
        rrca
        rrca
        rrca
        xor (hl)
        and $0F
        xor (hl)
        ld (hl),a
        ret

        place $01B1
; Adds the signed byte A to the word at HL. Changes AF and B. 88 cycles.
ADD816:
        ld b,a
        add a,(hl)
        ld (hl),a
        inc hl
        ld a,(hl)
        adc a,0
        rl b
        sbc a,0                 ; a negative byte has a high byte of -1
        ld (hl),a
        dec hl
        ret

; Shifts RAND_NUM left, bringing in bit 15 XOR bit 8. Returns it in HL, and L in A. Changes F. 87 cycles.
RAND_GEN:
        ld hl,(RAND_NUM)
        ld a,h
        rlca
        xor h
        rra
        adc hl,hl
        ld (RAND_NUM),hl
        ld a,l
        ret

; Adds the unsigned byte A to HL. Changes AF. 36 cycles.
add_a_to_hl:
        add a,l
        ld l,a
        adc a,h
        sub l
        ld h,a
        ret
