; What all objects share: moving, touching the ship, blowing up, and becoming sprites.

HIDDEN          equ 200         ; a sprite's Y below the screen
GOLDEN_STEP     equ 159         ; 256 over the golden ratio: the first sprite is never near the last few firsts
BLAST_FRAMES    equ 16

; Moves the object at IX, and frees it if it has left the screen, which clears the carry. Changes AF, C and HL.
; About 370 cycles.
Move:   push ix
        pop hl
        rept 2
        inc hl
        ld a,(hl)
        inc hl
        add a,(hl)
        ld c,a
        and 15
        ld (hl),a
        ld a,c
        sra a
        sra a
        sra a
        sra a
        inc hl
        add a,(hl)
        ld (hl),a
        endm
        sub 8
        cp 240
        jr nc,Free
        ld a,(ix+POS_Y)
        sub TOP-10
        cp BOTTOM-(TOP-10)
        ret c
; Frees the object at IX. Changes no register or flag. About 50 cycles.
Free:   ld (ix+KIND),0
        ret

; Sets the carry if the ship is flying within D lines and E pixels of the object at IX. Changes only AF. About 150
; cycles.
NearShip:
        ld a,(shipY)
        sub (ix+POS_Y)
        jr nc,_y
        neg
_y:     cp d
        ret nc
        ld a,(shipX)
        sub (ix+POS_X)
        jr nc,_x
        neg
_x:     cp e
        ret nc
        ld a,(ship+KIND)
        rrca
        ret

; Moves IY to the first free one of B objects, and sets Z if there is one. Changes AF, B and DE besides. About 660
; cycles.
FindFree:
        ld de,OBJECT
_next:  ld a,(iy+KIND)
        or a
        ret z
        add iy,de
        djnz _next
        ret

; Makes the object at IY a still one of kind A, at line D and pixel E, with no trim. Changes only AF. About 200 cycles.
Create: ld (iy+KIND),a
        ld (iy+POS_Y),d
        ld (iy+POS_X),e
        xor a
        ld (iy+SPEED_Y),a
        ld (iy+SPEED_X),a
        ld (iy+TRIM_INK),a
        ld (iy+AGE),a
        ld (iy+EXTRA),a
        ret

; Turns the object at IX into a blast. Changes AF, DE and IY. About 360 cycles.
Explode:
        push ix
        pop iy
; Makes a blast at IY, where the object at IX is. About 320 cycles.
BlastHere:
        ld d,(ix+POS_Y)
        ld e,(ix+POS_X)
; Makes a blast at IY, at line D and pixel E. About 280 cycles.
Blast:  ld a,BLAST
        call Create
        ld (iy+SHAPE),Blast_PATTERN
        ld (iy+INK),WHITE
        ret

BlastInks:
        db WHITE,WHITE,LIGHT_YELLOW,LIGHT_YELLOW,LIGHT_RED,RED,DARK_RED,DARK_RED

; Ages the blast at IX. Changes AF and HL. About 250 cycles.
Burn:   inc (ix+AGE)
        ld a,(ix+AGE)
        cp BLAST_FRAMES
        jr nc,Free
        and %1100
        add a,Blast_PATTERN
        ld (ix+SHAPE),a
        ld a,(ix+AGE)
        srl a
        ld hl,BlastInks
        call ByteAt
        ld (ix+INK),a
        ret

; Makes the next frame's sprites. About 60 cycles for a free object, 240 for one sprite and 380 for two.
ListSprites:
        ld a,HIDDEN
        ld (shipSprites),a
        ld (shipSprites+4),a
        ld a,(grace)
        and 2                   ; it blinks
        jr nz,_others
        ld hl,ship
        ld de,shipSprites
        ld b,1
        call ListObjects
_others:
        ld hl,enemies
        ld de,spriteList
        ld b,OBJECTS
        call ListObjects
        ld a,e
        sub low spriteList
        ld (spriteBytes),a
        ret

; Lists the B objects at HL from DE on. The list does not cross a page.
ListObjects:
        ld a,(hl)
        or a
        jr z,_next
        push hl
        push bc
        inc hl
        inc hl
        inc hl
        ld a,(hl)
        sub TOP+9               ; a sprite starts on the line after its Y
        ld (de),a
        ld b,a
        inc e
        inc hl
        inc hl
        inc hl
        ld a,(hl)
        sub 8
        ld (de),a
        inc e
        inc hl
        ld c,255                ; so that LDI leaves B alone
        ldi
        ldi
        ld c,a
        inc hl
        ld a,(hl)
        or a
        jr z,_listed
        ex de,hl
        ld (hl),b
        inc l
        ld (hl),c
        inc l
        ex de,hl
        dec hl
        ldi
        ldi
_listed:
        pop bc
        pop hl
_next:  ld a,l
        add a,OBJECT
        ld l,a
        jr nc,_same
        inc h
_same:  djnz ListObjects
        ret

; The VDP shows only the first four sprites on a line. The ship's two come first; the others start from another
; place in their list in each frame, so a crowd flickers and nothing stays hidden. At most 4,500 cycles.
SendSprites:
        ld hl,shipSprites
        ld de,SPRITE_TABLE
        ld bc,8
        call CopyToVram
        ld a,(spriteBytes)
        or a
        jr z,_end
        ld e,a
        ld a,(spriteTurn)
        add a,GOLDEN_STEP
        ld (spriteTurn),a
        call Scale
        and %11111100
        ld d,a
        ld hl,spriteList
        call ByteAt
        ld a,e
        sub d
        ld b,a
_tail:  outi
        jp nz,_tail
        ld a,d
        or a
        jr z,_end
        ld hl,spriteList
        ld b,d
_head:  outi
        jp nz,_head
_end:   ld a,END_OF_SPRITES
        out (VDP_DATA),a
        ret
