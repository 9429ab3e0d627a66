; The E7 cartridge: 16K of ROM and 2K of RAM, seen through three windows.
;
;   $F000-$F7FF  one of seven ROM banks, or 1K of RAM (written at $F000, read at $F400)
;   $F800-$F9FF  one of four pages of RAM (written at $F800, read at $F900)
;   $FA00-$FFFF  fixed ROM. It has the reset vector, so it does not matter which bank power-on picks.
;
; No read/write line reaches a cartridge, hence the two addresses. Never `inc` or `asl` this RAM.

BANK_SIZE       = $800
BANK_WINDOW     = $F000
ROWS_WRITE      = $F000
ROWS_READ       = $F400
PAGE_WRITE      = $F800
PAGE_READ       = $F900
FIXED_WINDOW    = $FA00
BANK_SWITCH     = $1FE0         ; touch this plus a bank's number
PAGE_SWITCH     = $1FE8         ; and this plus a page's

PLAY_BANK       = 0             ; the rules
STAGE_BANK      = 1             ; what is made ready for each picture, and the sound
SCREEN_BANK     = 2             ; the kernels, and the controls that they help to read
FIRST_WALL_BANK = 3
ROWS_BANK       = 7             ; the 1K of RAM

WALLS_IN_BANK   = 3
WALL_ROOM       = BANK_SIZE / WALLS_IN_BANK
MOST_WALLS      = [ROWS_BANK - FIRST_WALL_BANK] * WALLS_IN_BANK

; 4 cycles each. They keep A, X, Y and the carry. Only fixed code may change the bank.
        mac USE_BANK
        bit BANK_SWITCH + {1}
        endm

        mac USE_PAGE
        bit PAGE_SWITCH + {1}
        endm

        mac BEGIN_BANK
        org [{1}] * BANK_SIZE
        rorg BANK_WINDOW
        endm

        mac END_BANK
        rend
        endm

        mac BEGIN_WALL
        if [{1}] == MOST_WALLS
        echo "The cartridge has room for", [MOST_WALLS]d, "walls."
        err
        endif
        org [FIRST_WALL_BANK + [{1}] / WALLS_IN_BANK] * BANK_SIZE + [[{1}] % WALLS_IN_BANK] * WALL_ROOM
        endm

        mac BEGIN_FIXED
        org 8 * BANK_SIZE - [$10000 - FIXED_WINDOW]
        rorg FIXED_WINDOW
        endm

; Keeps clear of the switches, and sets the vectors.
        mac END_FIXED
        rend
        org 8 * BANK_SIZE - $20
        ds $1A, $FF
        .word {1}, {1}, {1}
        endm
