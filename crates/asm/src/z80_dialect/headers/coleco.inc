; The ColecoVision: ports, VDP registers, BIOS entries and RAM, and macros for banks. pasmo accepts this file too.

        if !defined VDP_DATA

; Ports
KEYPAD_MODE     equ $80         ; any write selects the keypad and the right button
STICK_MODE      equ $C0         ; any write selects the stick and the left button
CONTROLLER_1    equ $FC
CONTROLLER_2    equ $FF
VDP_DATA        equ $BE
VDP_CONTROL     equ $BF
VDP_STATUS      equ $BF         ; a read clears the flags and the control latch
SOUND_PORT      equ $FF         ; the SN76489

; The Super Game Module's ports
AY_SELECT       equ $50
AY_WRITE        equ $51
AY_READ         equ $52
SGM_RAM_PORT    equ $53         ; bit 0 set puts 24K at $2000
SGM_BIOS_PORT   equ $7F         ; bit 1 clear puts 8K over the BIOS

; A controller's bits, which read 0 while held
STICK_UP        equ $01
STICK_RIGHT     equ $02
STICK_DOWN      equ $04
STICK_LEFT      equ $08
BUTTON_MASK     equ $40

; The keypad's low four bits, as read
KEYPAD_MASK     equ $0F
KEY_0           equ $A
KEY_1           equ $D
KEY_2           equ $7
KEY_3           equ $C
KEY_4           equ $2
KEY_5           equ $3
KEY_6           equ $E
KEY_7           equ $5
KEY_8           equ $1
KEY_9           equ $B
KEY_STAR        equ $9
KEY_HASH        equ $6
KEY_NONE        equ $F

; In the second byte written to VDP_CONTROL
VDP_WRITE       equ $40         ; with the high bits of an address to write to
VDP_REGISTER    equ $80         ; with a register's number

; VDP registers
VDP_MODE_0      equ 0
VDP_MODE_1      equ 1
VDP_NAMES       equ 2           ; address / $400
VDP_COLOURS     equ 3           ; address / $40; in Graphics II, $7F or $FF
VDP_PATTERNS    equ 4           ; address / $800; in Graphics II, 3 or 7
VDP_SPRITES     equ 5           ; address / $80
VDP_SHAPES      equ 6           ; the sprites' patterns: address / $800
VDP_BACKDROP    equ 7

; Bits of VDP_MODE_0, then of VDP_MODE_1
VDP_GRAPHICS_2  equ $02
VDP_16K         equ $80
VDP_DISPLAY     equ $40
VDP_NMI         equ $20
VDP_TEXT        equ $10
VDP_MULTICOLOUR equ $08
VDP_SPRITES_16  equ $02
VDP_MAGNIFY     equ $01

; Bits of VDP_STATUS
VDP_FRAME       equ $80
VDP_FIFTH       equ $40
VDP_COLLISION   equ $20

; In a sprite's attributes
END_OF_SPRITES  equ $D0         ; as its Y
EARLY_CLOCK     equ $80         ; in its colour: 32 pixels to the left

; The cartridge's header
CARTRIDGE       equ $8000       ; 55 AA starts at once; AA 55 asks for the title screen
LOCAL_SPR_TBL   equ $8002       ; this and the next three point into RAM, for the BIOS
SPRITE_ORDER    equ $8004
WORK_BUFFER     equ $8006
CONTROLLER_MAP  equ $8008
START_GAME      equ $800A
CART_RESTARTS   equ $800C       ; three bytes each for RST $08 to $38
CART_NMI        equ $8021
GAME_NAME       equ $8024

; In the BIOS
FRAME_RATE      equ $0069       ; 60 or 50
ASCII_TABLE     equ $006A       ; points at the glyph for A
NUMBER_TABLE    equ $006C       ; points at the glyph for 0
BIOS_FONT       equ $15A3       ; 96 glyphs, from the space

; BIOS entries
PLAY_SONGS      equ $1F61
REFLECT_VERTICAL equ $1F6A
REFLECT_HORIZONTAL equ $1F6D
ROTATE_90       equ $1F70
ENLARGE         equ $1F73
CONTROLLER_SCAN equ $1F76
DECODER         equ $1F79
GAME_OPT        equ $1F7C
LOAD_ASCII      equ $1F7F
FILL_VRAM       equ $1F82       ; HL address, DE count, A value
MODE_1          equ $1F85
UPDATE_SPINNER  equ $1F88
INIT_TABLE      equ $1FB8       ; table A at HL
GET_VRAM        equ $1FBB
PUT_VRAM        equ $1FBE
INIT_SPR_ORDER  equ $1FC1
WR_SPR_NM_TBL   equ $1FC4
INIT_TIMER      equ $1FC7
FREE_SIGNAL     equ $1FCA
REQUEST_SIGNAL  equ $1FCD
TEST_SIGNAL     equ $1FD0
TIME_MGR        equ $1FD3
TURN_OFF_SOUND  equ $1FD6
WRITE_REGISTER  equ $1FD9       ; register B, value C
READ_REGISTER   equ $1FDC       ; the status, in A
WRITE_VRAM      equ $1FDF       ; HL RAM, DE VRAM, BC count: 256 too few if neither B nor C is 0
READ_VRAM       equ $1FE2       ; likewise
POLLER          equ $1FEB
SOUND_INIT      equ $1FEE       ; B areas, HL table
PLAY_IT         equ $1FF1
SOUND_MAN       equ $1FF4
RAND_GEN        equ $1FFD

; RAM
RAM_START       equ $7000
RAM_SIZE        equ $400
SGM_RAM_START   equ $2000
SGM_RAM_SIZE    equ $6000
BIOS_RAM        equ $73B9       ; a program that calls the BIOS leaves it the rest
VDP_MODE_WORD   equ $73C3       ; copies of registers 0 and 1
RAND_NUM        equ $73C8
SPIN_COUNTS     equ $73EB       ; this and the next two: one byte a player
STICKS          equ $73EE
KEYPADS         equ $73F0
TABLE_ADDRESSES equ $73F2       ; a VRAM address for each of INIT_TABLE's tables

        endif

; Moves on to a multiple of `boundary`.
        macro ALIGN,boundary
        ds ((boundary)-$ mod (boundary)) mod (boundary)
        endm

; beamrace knows `label.bank` and `label.switch` for every label. This, in the label's bank, tells pasmo.
        macro BANKED,label
        if !defined BEAMRACE
label##.bank    equ THIS_BANK
label##.switch  equ THIS_BANK-area.banks
        endif
        endm

; The rest does for pasmo what beamrace's own MEGACART, ROM_BANK, ROM_FIXED and RAM_AREA do.

        if !defined BEAMRACE

        if !defined area.banks
area.banks      defl 1
THIS_BANK       defl 0
area.number     defl 0          ; 0 is the fixed bank, 1 a switched one, and the others RAM
area.count      defl 2
area.switched   defl $FFFF
area.is_late    equ area.mark   ; 0 in the first pass, for end_bank.inc
area.mark       equ 1
area.at0000     defl CARTRIDGE
        endif

        macro area.save,slot
area.at##slot   defl $
        endm

        macro area.load,slot
        org area.at##slot
        endm

; Calls `action` with the current area's number as one token, which is what `##` needs.
        macro area.with,action
        irp slot,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17
        if slot = area.number
        action slot
        endif
        endm
        endm

        macro area.enter,number
        area.with area.save
area.number     defl number
THIS_BANK       defl area.banks-1
        endm

        macro MEGACART,kilobytes
area.banks      defl (kilobytes)/16
THIS_BANK       defl area.banks-1
        org CARTRIDGE
        ds $8000,$FF
        org CARTRIDGE
        endm

        macro ROM_FIXED
        area.enter 0
        area.with area.load
        if $ < CARTRIDGE
        org CARTRIDGE
        endif
        endm

        macro ROM_BANK,number
        if (number) = area.banks-1
        ROM_FIXED
        exitm
        endif
        area.enter 1
THIS_BANK       defl number
        if THIS_BANK = area.switched
        area.with area.load
        exitm
        endif
area.switched   defl THIS_BANK
        org $C000
        ds $4000,$FF
        org $C000
        endm

        macro RAM_AREA,name,start,size
        if nul start
        area.enter name##.area
        area.with area.load
        exitm
        endif
        if area.count > 17
        .error with pasmo there can be only 16 RAM areas
        endif
name##.area     equ area.count
area.count      defl area.count+1
        area.enter name##.area
        org start
        endm

        endif
