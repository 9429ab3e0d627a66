; Power-on and RESET.

PIA_DIRECTION   = $38           ; PACTL and PBCTL: the port's address is its direction register
PIA_DATA        = $3C           ; it is the data register; the motor is off, the command line idle
PIA_ASSERT      = $34           ; as PIA_DATA, with the motor on or the command line asserted
OS_ROM_ONLY     = $FF           ; PORTB
START_KEY       = $01           ; CONSOL
NTSC_BITS       = $0E           ; PAL
CART_BOOTS_DISK = $01           ; CARTFG
CART_RUNS       = $04
BOOTED_DISK     = $01           ; BOOTQ
BOOTED_TAPE     = $02
FIRST_FREE      = $0700
WARM_CLEAR_END  = $03ED         ; a warm start keeps the rest of page 3

; RESET and power-on share a vector. Only RAM that holds the mark has been through a start before.
Reset   SUBROUTINE
        sei
        ldx #PUPBT3-PUPBT1
NextMarkByte
        lda PowerUpMark,x
PowerUpTest                     ; the one read of RAM that may never have been written
        cmp PUPBT1,x
        bne ColdStart
        dex
        bpl NextMarkByte
        lda COLDST
        bne ColdStart
        lda TRIG3
        cmp GINTLK
        bne ColdStart

; WARMSV: sets the OS up afresh and keeps the program's memory.
WarmStart
        sei
        ldy #$FF
        bne Start

; COLDSV: clears memory and boots.
ColdStart
        sei
        ldy #0

; Y is the value for WARMST.
Start   SUBROUTINE
        cld
        ldx #$FF
        txs
        lda #0
        sta NMIEN
        lda TRIG3               ; a diagnostic cartridge takes over before anything is set up
        lsr
        bcc .chips
        lda CART
        bne .chips
        bit CARTFG
        bpl .chips
        jmp (CARTAD)

.chips  lda #0
        ldx #$1F
.zero   sta HPOSP0,x
        sta DMACTL,x
        dex
        bpl .zero
        sta IRQEN
        sta SKCTL
        ldx #AUDCTL-AUDF1       ; not all of POKEY: a write to SEROUT would queue a byte for the bus
.quiet  sta AUDF1,x
        dex
        bpl .quiet
        ldx #PIA_DATA           ; port B gets its value before it becomes an output, or the ROM would go
        stx PBCTL
        lda #OS_ROM_ONLY
        sta PORTB
        lda #PIA_DIRECTION
        sta PACTL
        sta PBCTL
        lda #$FF
        sta PORTB
        lda #0
        sta PORTA
        stx PACTL
        stx PBCTL
        bit PORTA               ; drop any interrupt that the PIA has latched
        bit PORTB

        sty WARMST
        tax
        tya
        bne .warm
        jmp ClearMemory
.warm   txa
.pages  sta VDSLST,x
        cpx #<WARM_CLEAR_END
        bcs .next
        sta DDEVIC,x
.next   inx
        bne .pages
        ldx #POKMSK
.pageZero
        sta 0,x
        inx
        bpl .pageZero
        jsr SizeMemory
        jmp SetUp

; Clears pages {1} up to {2}, given A = X = 0. A store for each page makes it five cycles a byte,
; where a loop through a pointer would take eleven.
        MAC CLEAR_PAGES
.again
.page   SET {1}
        REPEAT {2}-{1}
        sta .page*256,x
.page   SET .page+1
        REPEND
        inx
        beq .done
        jmp .again
.done
        ENDM

; Clears all RAM, stack included, in nine frames. A = X = 0. A cartridge is not written to, since
; that switches banks on some.
ClearMemory SUBROUTINE
        CLEAR_PAGES $00, $80
        jsr SizeMemory
        lda #0
        tax
        ldy RAMSIZ
        cpy #$A0
        bcc .upper
        CLEAR_PAGES $80, $A0
.upper  cpy #$C0
        bcc .cleared
        CLEAR_PAGES $A0, $C0
.cleared
        dec COLDST              ; RESET starts over until the boot is done
        SET_WORD DOSVEC, Idle

SetUp   SUBROUTINE
        ldx #DEFAULT_VECTORS_SIZE-1
.vector lda DefaultVectors,x
        sta VDSLST,x
        dex
        bpl .vector
        ldx #DEFAULT_DEVICES_SIZE-1
.device lda DefaultDevices,x
        sta HATABS,x
        dex
        bpl .device
        ldx #PUPBT3-PUPBT1
.mark   lda PowerUpMark,x
        sta PUPBT1,x
        dex
        bpl .mark
        SET_WORD BRKKY, BreakIrq
        SET_WORD VPIRQ, ExitIrq
        SET_WORD MEMLO, FIRST_FREE
        lda #1
        sta BASICF
        lda PAL
        and #NTSC_BITS
        bne .handlers
        inc PALNTS

.handlers
        jsr EditorInit
        jsr KeyboardInit
        jsr CassetteInit
        jsr CioInit
        jsr SioInit
        jsr DiskInit
        jsr InterruptInit
        lda #SPEAKER_REST
        sta CONSOL
        lda CONSOL
        and #START_KEY
        eor #START_KEY
        sta CKEY
        lda #IRQ_KEY|IRQ_BREAK
        sta POKMSK
        sta IRQEN
        cli

        lda #0                  ; from here TRAMSZ says whether there is a cartridge
        sta TRAMSZ
        lda RAMSIZ
        cmp #$C0
        bcs .editor
        lda CART
        bne .editor
        inc TRAMSZ
        jsr InitCartridge

.editor ldx #0
        lda #OPEN
        sta ICCOM
        SET_WORD ICBAL, EditorName
        lda #OPNIN|OPNOT
        sta ICAX1
        jsr CIOV
        ldx #1                  ; a program that turns IRQs off at once still finds the shadows applied
        jsr WaitFrames

; The OS is ready, and nothing has been loaded yet.
Boot    SUBROUTINE
        jsr BootTape
        lda TRAMSZ
        beq .disk
        lda CARTFG
        and #CART_BOOTS_DISK
        beq .booted
.disk   jsr BootDisk
.booted lda #0
        sta COLDST
        lda TRAMSZ
        beq HandOver
        lda CARTFG
        and #CART_RUNS
        beq HandOver
        clc
        jmp (CARTCS)
HandOver
        clc
        jmp (DOSVEC)

InitCartridge
        jmp (CARTAD)

; Sets RAMSIZ and RAMTOP to the first 4K boundary that is not RAM, leaving memory as it was.
; Changes A, X and Y.
SizeMemory SUBROUTINE
        ldy #0
        sty RAMLO
        lda #$10
.probe  sta RAMLO+1
        lda (RAMLO),y
        tax
        lda #$55                ; two values, since a ROM might hold one of them
        sta (RAMLO),y
        cmp (RAMLO),y
        bne .top
        asl
        sta (RAMLO),y
        cmp (RAMLO),y
        bne .top
        txa
        sta (RAMLO),y
        lda RAMLO+1
        clc
        adc #$10
        cmp #$C0
        bne .probe
        sta RAMLO+1
.top    lda RAMLO+1
        sta RAMSIZ
        sta RAMTOP
        rts

; The values are those of Atari's OS, because programs write them to steer RESET.
PowerUpMark
        .byte $5C, $93, $25

DefaultDevices
        .byte "P", <PRINTV, >PRINTV
        .byte "C", <CASETV, >CASETV
        .byte "E", <EDITRV, >EDITRV
        .byte "S", <SCRENV, >SCRENV
        .byte "K", <KEYBDV, >KEYBDV
DEFAULT_DEVICES_SIZE = . - DefaultDevices

EditorName
        .byte "E:", EOL
