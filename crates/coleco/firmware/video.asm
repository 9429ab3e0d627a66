; The VDP's registers, and blocks of VRAM. Accesses are at least 29 cycles apart, which is safe with the display on.
; None of this may be interrupted by an NMI that uses the VDP.

; Sets register B to C, and keeps copies of registers 0 and 1. Changes AF. 93 cycles for register 1.
WRITE_REGISTER:
        ld a,b
        cp 1
        ld a,c
        jr z,copy_register_1
        jr nc,send_register
        ld (VDP_MODE_WORD),a
        jr send_register
copy_register_1:                ; before the write, which may fire an NMI that reads the copy
        ld (VDP_MODE_WORD+1),a
send_register:
        out (VDP_CONTROL),a
        ld a,b
        or VDP_REGISTER
        out (VDP_CONTROL),a
        ret

; Returns the status in A, which clears it. 23 cycles.
READ_REGISTER:
        in a,(VDP_CONTROL)
        ret

; Points the VDP at address DE, for writing. Changes AF. 61 cycles.
aim_write:
        ld a,e
        out (VDP_CONTROL),a
        ld a,d
        and $3F
        or VDP_WRITE
        out (VDP_CONTROL),a
        ret

; Copies BC bytes from HL to VRAM address DE, but 256 fewer when neither B nor C is 0: callers allow for that fault
; of Coleco's. Leaves HL past the last byte. Changes AF and BC. 29 cycles a byte, and 117 more.
WRITE_VRAM:
        call aim_write
        ld a,b
        ld b,c
        ld c,VDP_DATA
write_byte:
        outi
        jp nz,write_byte
        sub 1
        ret c
        jr nz,write_byte
        ret

; Copies BC bytes from VRAM address DE to HL, with the same fault. Leaves HL past the last byte. Changes AF and BC.
; 29 cycles a byte, and 80 more.
READ_VRAM:
        ld a,e
        out (VDP_CONTROL),a
        ld a,d
        and $3F
        out (VDP_CONTROL),a
        ld a,b                  ; these also give the VDP time to fetch the first byte
        ld b,c
        ld c,VDP_DATA
read_byte:
        ini
        jp nz,read_byte
        sub 1
        ret c
        jr nz,read_byte
        ret

; Writes A to DE bytes of VRAM from address HL. Changes AF, C and DE. 45 cycles a byte, and 105 more.
FILL_VRAM:
        ld c,a
        ex de,hl
        call aim_write
        ex de,hl
fill_byte:
        ld a,c
        out (VDP_DATA),a
        dec de
        ld a,d
        or e
        jp nz,fill_byte
        ret
