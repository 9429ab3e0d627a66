; The cartridge's header, and the RAM that belongs to the BIOS.

CARTRIDGE       equ $8000       ; 55 AA starts at once; AA 55 asks for the title screen
LOCAL_SPR_TBL   equ $8002       ; points at a copy of the sprite attributes in RAM
SPRITE_ORDER    equ $8004       ; points at a list of sprite numbers
WORK_BUFFER     equ $8006       ; points at scratch RAM
CONTROLLER_MAP  equ $8008       ; points at POLLER's 12 bytes
START_GAME      equ $800A
CART_RESTARTS   equ $800C       ; three bytes each for RST $08 to $38
CART_NMI        equ $8021
GAME_NAME       equ $8024       ; "NAME/MAKER/YEAR"

; Only programs that call the sound driver give these up.
SONG_TABLE      equ $7020
CHANNEL_OWNERS  equ $7022       ; the area that is heard on noise and on each tone, or 0
NOISE_CONTROL   equ $702A       ; as last sent

STACK_TOP       equ $73B9
VDP_MODE_WORD   equ $73C3       ; copies of registers 0 and 1
DEFER_WRITES    equ $73C6
MUX_SPRITES     equ $73C7       ; 1 sends PUT_VRAM's sprite attributes to LOCAL_SPR_TBL
RAND_NUM        equ $73C8
TIMER_TABLE     equ $73D3
TIMER_DATA      equ $73D5
DEBOUNCE        equ $73D7       ; 10 bytes a player
SPIN_COUNTS     equ $73EB       ; this and the next two: one byte a player
STICKS          equ $73EE
KEYPADS         equ $73F0
TABLE_ADDRESSES equ $73F2       ; a VRAM address for each table code

; Table codes.
SPRITE_TABLE    equ 0
SPRITE_PATTERNS equ 1
NAME_TABLE      equ 2
PATTERN_TABLE   equ 3
COLOUR_TABLE    equ 4

; Where MODE_1 puts the tables.
VRAM_PATTERNS   equ $0000
VRAM_NAMES      equ $1800
VRAM_SPRITES    equ $1B00
VRAM_COLOURS    equ $2000
VRAM_SHAPES     equ $3800
