; The laser's two beams and the fleet's bolt. The rules order one, and this file hands the kernel one stroke a frame
; to draw it and later to rub it out. X is the beam throughout.

LEFT_BEAM  = 0
RIGHT_BEAM = 1
FLEET_BEAM = 2

NO_STROKE = SKY_ROWS            ; in `strokeRow`
LIT_FRAMES = 7

; Fills the tables that strokes.asm reads. Uses A, X and Y. Slow.
PrepareStrokes subroutine
        POINT target, Screen
        ldx #0
.row    lda target
        sta RowLow,x
        clc
        adc #ROW_BYTES
        sta target
        lda target + 1
        sta RowHigh,x
        adc #0
        sta target + 1

        lda #ERASER_TIP
        sta Eraser,x
        txa                     ; thicker in each third of the sky, as it comes nearer
        lsr
        lsr
        lsr
        and #%1100
        clc
        adc #LASER_TIPS
        sta LaserBrush,x
        txa
        and #7
        tay
        lda .zigzag,y
        sta BoltBrush,x
        inx
        cpx #SKY_ROWS
        bne .row

        ldx #0
.pixel  txa
        lsr
        lsr
        sta PixelBytes,x
        inx
        cpx #SKY_WIDTH
        bne .pixel
        rts
.zigzag .byte BOLT_TIPS, BOLT_TIPS + 4, BOLT_TIPS + 8, BOLT_TIPS
        .byte BOLT_TIPS + 8, BOLT_TIPS + 8, BOLT_TIPS + 4, BOLT_TIPS + 8

; Chooses this frame's stroke: a beam whose time is up, or else one that is wanted. Uses A, X and Y. 710 cycles.
ShowBeams subroutine
        ldy #BEAMS              ; none yet
        ldx #BEAMS - 1
.age    lda beamLife,x
        beq .next
        dec beamLife,x
        bne .next
        inc beamLife,x          ; it waits at 1 for its turn
        txa
        tay
.next   dex
        bpl .age
        cpy #BEAMS
        bcc .erase

        ldx #BEAMS - 1
.find   lda beamLife,x
        bne .busy
        lda beamWanted,x
        bne .draw
.busy   dex
        bpl .find
        rts

.erase  tya
        tax
        dec beamLife,x
        POINT strokeBrush, Eraser
        bne .stroke

.draw   jsr AimBeam
        POINT strokeBrush, LaserBrush
        cpx #FLEET_BEAM
        bne .stroke
        POINT strokeBrush, BoltBrush
.stroke lda beamX,x
        sta strokeX
        lda #$80
        sta strokeXFine
        lda beamDX,x
        sta strokeDX
        lda beamDXFine,x
        sta strokeDXFine
        lda beamRow,x
        sta strokeRow
        rts

; Takes up an order, and works out how far across the beam goes in each row. Uses A and Y. 550 cycles.
AimBeam subroutine
        lda #LIT_FRAMES
        sta beamLife,x
        lda #0
        sta beamWanted,x
        sta temp
        lda beamTopRow,x
        sta beamRow,x
        lda #SKY_ROWS - 1
        sec
        sbc beamRow,x
        sta temp + 2
        lda beamTopX,x
        sta beamX,x
        lda beamFootX,x
        sbc beamX,x
        php
        MAGNITUDE
        sta temp + 1
        jsr Divide
        ldy #0
        plp
        bcs .signed
        dey                     ; the ones' complement is near enough
.signed tya
        eor temp
        sta beamDXFine,x
        tya
        eor temp + 1
        sta beamDX,x
        rts
