; DSKINV: fills in the rest of the device control block for a disk command.

DISK_FORMAT     = $21
DISK_FORMAT_MEDIUM = $22
DISK_PUT        = $50
DISK_STATUS     = $53
DISK_WRITE      = $57           ; a put that the drive verifies
STATUS_SIZE     = 4
SECTOR_SECONDS  = 7
FORMAT_SECONDS  = 160

; DISKIV. Changes A.
DiskInit
        lda #FORMAT_SECONDS
        sta DSKTIM
        SET_WORD DSCTLN, BLOCK_SIZE
        rts

; DSKINV: the caller sets DUNIT, DCOMND, DBUFLO and the sector in DAUX1. A drive's status goes to
; DVSTAT. Returns the status in Y and N. Changes A and X.
DiskCommand SUBROUTINE
        lda #DEVICE_DISK
        sta DDEVIC
        COPY_WORD DBYTLO, DSCTLN
        ldx #DATA_IN
        ldy DSKTIM
        lda DCOMND
        cmp #DISK_FORMAT
        beq .send
        cmp #DISK_FORMAT_MEDIUM
        beq .send
        ldy #SECTOR_SECONDS
        cmp #DISK_PUT
        beq .write
        cmp #DISK_WRITE
        beq .write
        cmp #DISK_STATUS
        bne .send
        SET_WORD DBUFLO, DVSTAT
        SET_WORD DBYTLO, STATUS_SIZE
        jmp .send
.write  ldx #DATA_OUT
.send   stx DSTATS
        sty DTIMLO
        jsr SIOV
        ldy DSTATS
        rts
