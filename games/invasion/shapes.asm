; The pictures of the crosshair, the ships and the explosion, with their colours.

KindHues       .byte $C0, $50, $10
SizeLuminances .byte $04, $06, $06, $08, $0A, $0C
BurstColours   .byte $0E, $1E, $2A, $28, $36, $32

; Each kind of ship from far to near, and then the explosion.
Shapes  .word Speck, Glimmer, Saucer2, Saucer3, Saucer4, Saucer5
        .word Speck, Glimmer, Raider2, Raider3, Raider4, Raider5
        .word Speck, Glimmer, Dart2, Dart3, Dart4, Dart5
        .word Burst0, Burst1, Burst2, Burst3, Burst4, Burst5

; The offsets in a shape.
SHAPE_WIDTH  = 0
SHAPE_HEIGHT = 1
SHAPE_LINES  = 2

; Values of SIZEP.
SINGLE    = 0
DOUBLE    = 1
QUADRUPLE = 3

Speck   .byte SINGLE, 2
        .byte %00010000
        .byte %00010000

Glimmer .byte SINGLE, 3
        .byte %00011000
        .byte %00111100
        .byte %00011000

Saucer2 .byte SINGLE, 5
        .byte %00011000
        .byte %00111100
        .byte %01111110
        .byte %01111110
        .byte %00100100

Saucer3 .byte SINGLE, 9
        .byte %00011000
        .byte %00111100
        .byte %00111100
        .byte %01111110
        .byte %11111111
        .byte %10100101
        .byte %11111111
        .byte %01111110
        .byte %00100100

Saucer4 .byte DOUBLE, 12
        .byte %00011000
        .byte %00011000
        .byte %00111100
        .byte %00100100
        .byte %00111100
        .byte %01111110
        .byte %01011010
        .byte %01111110
        .byte %00111100
        .byte %00011000
        .byte %00100100
        .byte %00100100

Saucer5 .byte DOUBLE, 18
        .byte %00011000
        .byte %00111100
        .byte %00111100
        .byte %00100100
        .byte %00100100
        .byte %00111100
        .byte %01111110
        .byte %11111111
        .byte %11111111
        .byte %10100101
        .byte %10100101
        .byte %11111111
        .byte %01111110
        .byte %00111100
        .byte %00011000
        .byte %00100100
        .byte %01000010
        .byte %01000010

Raider2 .byte SINGLE, 5
        .byte %01000010
        .byte %01011010
        .byte %01111110
        .byte %01011010
        .byte %01000010

Raider3 .byte SINGLE, 9
        .byte %01000010
        .byte %10000001
        .byte %10011001
        .byte %10111101
        .byte %11100111
        .byte %10111101
        .byte %10011001
        .byte %10000001
        .byte %01000010

Raider4 .byte DOUBLE, 13
        .byte %00100100
        .byte %01000010
        .byte %01000010
        .byte %01011010
        .byte %01011010
        .byte %01111110
        .byte %01100110
        .byte %01111110
        .byte %01011010
        .byte %01011010
        .byte %01000010
        .byte %01000010
        .byte %00100100

Raider5 .byte DOUBLE, 19
        .byte %00100100
        .byte %01000010
        .byte %01000010
        .byte %10000001
        .byte %10000001
        .byte %10011001
        .byte %10111101
        .byte %10111101
        .byte %11100111
        .byte %11100111
        .byte %11111111
        .byte %10111101
        .byte %10111101
        .byte %10011001
        .byte %10000001
        .byte %10000001
        .byte %01000010
        .byte %01000010
        .byte %00100100

Dart2   .byte SINGLE, 5
        .byte %01000010
        .byte %01100110
        .byte %00111100
        .byte %00011000
        .byte %00011000

Dart3   .byte SINGLE, 9
        .byte %10000001
        .byte %10011001
        .byte %11011011
        .byte %11111111
        .byte %01011010
        .byte %01111110
        .byte %00111100
        .byte %00011000
        .byte %00011000

Dart4   .byte DOUBLE, 13
        .byte %01000010
        .byte %01000010
        .byte %01011010
        .byte %01011010
        .byte %01111110
        .byte %01111110
        .byte %01011010
        .byte %00111100
        .byte %00111100
        .byte %00111100
        .byte %00011000
        .byte %00011000
        .byte %00011000

Dart5   .byte DOUBLE, 18
        .byte %10000001
        .byte %10000001
        .byte %10000001
        .byte %10011001
        .byte %11011011
        .byte %11011011
        .byte %11111111
        .byte %11111111
        .byte %10111101
        .byte %11011011
        .byte %01111110
        .byte %01111110
        .byte %00111100
        .byte %00111100
        .byte %01011010
        .byte %01011010
        .byte %00011000
        .byte %00011000

Burst0  .byte DOUBLE, 12
        .byte %00010000
        .byte %00011000
        .byte %01011010
        .byte %00111100
        .byte %00111100
        .byte %01111110
        .byte %01111110
        .byte %00111100
        .byte %00111100
        .byte %01011010
        .byte %00011000
        .byte %00001000

Burst1  .byte DOUBLE, 16
        .byte %00010000
        .byte %10011001
        .byte %01011010
        .byte %01111110
        .byte %00111100
        .byte %01111110
        .byte %11111111
        .byte %11111111
        .byte %11111111
        .byte %11111111
        .byte %01111110
        .byte %00111100
        .byte %01111110
        .byte %01011010
        .byte %10011001
        .byte %00001000

Burst2  .byte DOUBLE, 17
        .byte %00100100
        .byte %00111100
        .byte %01111110
        .byte %01111110
        .byte %11101111
        .byte %11100111
        .byte %11000011
        .byte %11000001
        .byte %10000011
        .byte %11000011
        .byte %11000011
        .byte %11100111
        .byte %11110111
        .byte %01111110
        .byte %01111110
        .byte %00111100
        .byte %00101000

Burst3  .byte QUADRUPLE, 17
        .byte %00010000
        .byte %00011000
        .byte %00111100
        .byte %00100100
        .byte %01100110
        .byte %01000010
        .byte %01000010
        .byte %00000010
        .byte %01000000
        .byte %01000010
        .byte %01000010
        .byte %01000010
        .byte %01100110
        .byte %00100100
        .byte %00111100
        .byte %00011000
        .byte %00001000

Burst4  .byte QUADRUPLE, 17
        .byte %00011000
        .byte %00100100
        .byte %00000000
        .byte %01000010
        .byte %00000000
        .byte %10000000
        .byte %00000001
        .byte %00000000
        .byte %10000001
        .byte %00000000
        .byte %00000001
        .byte %10000000
        .byte %00000000
        .byte %01000010
        .byte %00000000
        .byte %00100100
        .byte %00011000

Burst5  .byte QUADRUPLE, 18
        .byte %00001000
        .byte %00000000
        .byte %01000000
        .byte %00000010
        .byte %00000000
        .byte %00000000
        .byte %00000000
        .byte %10000000
        .byte %00000000
        .byte %00000000
        .byte %00000001
        .byte %00000000
        .byte %00000000
        .byte %00000000
        .byte %00000010
        .byte %01000000
        .byte %00000000
        .byte %00010000

; Two ticks can move it six lines.
SIGHT_MARGIN = 6
SightShape
        ds SIGHT_MARGIN, 0
        .byte %00010000
        .byte %00010000
        .byte %01010100
        .byte %10000010
        .byte %10000010
        .byte %00000000
        .byte %11010110
        .byte %00000000
        .byte %10000010
        .byte %10000010
        .byte %01010100
        .byte %00010000
        .byte %00010000
        ds SIGHT_MARGIN, 0
SIGHT_HEIGHT = * - SightShape
