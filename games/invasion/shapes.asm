; The pictures of the crosshair, the ships and the explosion, with their colours.

KindHues       .byte $C0, $50, $10
SizeLuminances .byte $04, $06, $06, $08, $0A, $0C
BurstColours   .byte $0E, $1E, $2A, $28, $36, $32

; Values of SIZEP. Each is one less than the colour clocks in a pixel.
SINGLE    = 0
DOUBLE    = 1
QUADRUPLE = 3

; Each kind of ship has a shape for each size, and then second poses for the two largest.
POSED_SIZES  = 2
SHAPES_A_KIND = SIZES + POSED_SIZES

; Makes the table of one field of every shape: the three kinds, and then the explosion.
        mac SHAPES
        {1} Speck, Glimmer - Speck, SINGLE
        {1} Glimmer, Saucer2 - Glimmer, SINGLE
        {1} Saucer2, Saucer3 - Saucer2, SINGLE
        {1} Saucer3, Saucer4 - Saucer3, SINGLE
        {1} Saucer4, Saucer5 - Saucer4, DOUBLE
        {1} Saucer5, Saucer4b - Saucer5, DOUBLE
        {1} Saucer4b, Saucer5b - Saucer4b, DOUBLE
        {1} Saucer5b, Raider2 - Saucer5b, DOUBLE
        {1} Speck, Glimmer - Speck, SINGLE
        {1} Glimmer, Saucer2 - Glimmer, SINGLE
        {1} Raider2, Raider3 - Raider2, SINGLE
        {1} Raider3, Raider4 - Raider3, SINGLE
        {1} Raider4, Raider5 - Raider4, DOUBLE
        {1} Raider5, Raider4b - Raider5, DOUBLE
        {1} Raider4b, Raider5b - Raider4b, DOUBLE
        {1} Raider5b, Dart2 - Raider5b, DOUBLE
        {1} Speck, Glimmer - Speck, SINGLE
        {1} Glimmer, Saucer2 - Glimmer, SINGLE
        {1} Dart2, Dart3 - Dart2, SINGLE
        {1} Dart3, Dart4 - Dart3, SINGLE
        {1} Dart4, Dart5 - Dart4, DOUBLE
        {1} Dart5, Dart4b - Dart5, DOUBLE
        {1} Dart4b, Dart5b - Dart4b, DOUBLE
        {1} Dart5b, Burst0 - Dart5b, DOUBLE
        {1} Burst0, Burst1 - Burst0, DOUBLE
        {1} Burst1, Burst2 - Burst1, DOUBLE
        {1} Burst2, Burst3 - Burst2, DOUBLE
        {1} Burst3, Burst4 - Burst3, QUADRUPLE
        {1} Burst4, Burst5 - Burst4, QUADRUPLE
        {1} Burst5, ShapesEnd - Burst5, QUADRUPLE
        endm

; Each of these is given a picture, its height and its width.
        mac LOW_OF
        .byte <{1}
        endm
        mac HIGH_OF
        .byte >{1}
        endm
        mac HEIGHT_OF
        .byte {2}
        endm
        mac WIDTH_OF
        .byte {3}
        endm
        mac LEFT_OF
        .byte SKY_LEFT - 4 * [{3} + 1]
        endm
        mac TOP_OF
        .byte SKY_TOP - [{2}] / 2
        endm

ShapesLow    SHAPES LOW_OF
ShapesHigh   SHAPES HIGH_OF
ShapeHeights SHAPES HEIGHT_OF
ShapeWidths  SHAPES WIDTH_OF
ShapeLefts   SHAPES LEFT_OF
ShapeTops    SHAPES TOP_OF

Speck   .byte %00010000
        .byte %00010000

Glimmer .byte %00011000
        .byte %00111100
        .byte %00011000

Saucer2 .byte %00011000
        .byte %00111100
        .byte %01111110
        .byte %01111110
        .byte %00100100

Saucer3 .byte %00011000
        .byte %00111100
        .byte %00111100
        .byte %01111110
        .byte %11111111
        .byte %10100101
        .byte %11111111
        .byte %01111110
        .byte %00100100

Saucer4 .byte %00011000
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

Saucer5 .byte %00011000
        .byte %00111100
        .byte %00111100
        .byte %00100100
        .byte %00100100
        .byte %00111100
        .byte %01111110
        .byte %11111111
        .byte %11111111
        .byte %10110110
        .byte %10110110
        .byte %11111111
        .byte %01111110
        .byte %00111100
        .byte %00011000
        .byte %00100100
        .byte %01000010
        .byte %01000010

Saucer4b
        .byte %00011000
        .byte %00011000
        .byte %00111100
        .byte %00100100
        .byte %00111100
        .byte %01111110
        .byte %01100110
        .byte %01111110
        .byte %00111100
        .byte %00011000
        .byte %00100100
        .byte %00100100

Saucer5b
        .byte %00011000
        .byte %00111100
        .byte %00111100
        .byte %00100100
        .byte %00100100
        .byte %00111100
        .byte %01111110
        .byte %11111111
        .byte %11111111
        .byte %01101101
        .byte %01101101
        .byte %11111111
        .byte %01111110
        .byte %00111100
        .byte %00011000
        .byte %00100100
        .byte %01000010
        .byte %01000010

Raider2 .byte %00111100
        .byte %01111110
        .byte %01011010
        .byte %01000010
        .byte %00100100

Raider3 .byte %00100100
        .byte %00111100
        .byte %01111110
        .byte %11011011
        .byte %11111111
        .byte %10111101
        .byte %10000001
        .byte %11000011
        .byte %01000010

Raider4 .byte %00100100
        .byte %00100100
        .byte %00111100
        .byte %01111110
        .byte %01011010
        .byte %01011010
        .byte %01111110
        .byte %01111110
        .byte %01011010
        .byte %01000010
        .byte %01000010
        .byte %01100110
        .byte %00100100

Raider5 .byte %01000010
        .byte %00100100
        .byte %00100100
        .byte %00111100
        .byte %01111110
        .byte %01111110
        .byte %11011011
        .byte %11011011
        .byte %11111111
        .byte %11111111
        .byte %11111111
        .byte %10111101
        .byte %10011001
        .byte %10000001
        .byte %10000001
        .byte %11000011
        .byte %11000011
        .byte %01100110
        .byte %00100100

Raider4b
        .byte %00100100
        .byte %00100100
        .byte %00111100
        .byte %01111110
        .byte %01011010
        .byte %01011010
        .byte %01111110
        .byte %01111110
        .byte %01011010
        .byte %01000010
        .byte %01000010
        .byte %01000010
        .byte %01000010

Raider5b
        .byte %00100100
        .byte %00100100
        .byte %00100100
        .byte %00111100
        .byte %01111110
        .byte %01111110
        .byte %11011011
        .byte %11011011
        .byte %11111111
        .byte %11111111
        .byte %11111111
        .byte %10111101
        .byte %10100101
        .byte %10000001
        .byte %10000001
        .byte %10000001
        .byte %11000011
        .byte %10000001
        .byte %10000001

Dart2   .byte %01000010
        .byte %01100110
        .byte %00111100
        .byte %00011000
        .byte %00011000

Dart3   .byte %10000001
        .byte %10011001
        .byte %11011011
        .byte %11111111
        .byte %01011010
        .byte %01111110
        .byte %00111100
        .byte %00011000
        .byte %00011000

Dart4   .byte %01000010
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

Dart5   .byte %10000001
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

Dart4b  .byte %00000000
        .byte %00000000
        .byte %00011000
        .byte %01011010
        .byte %01111110
        .byte %01111110
        .byte %01011010
        .byte %01111110
        .byte %01111110
        .byte %00111100
        .byte %00011000
        .byte %00011000
        .byte %00011000

Dart5b  .byte %00000000
        .byte %00000000
        .byte %00000000
        .byte %00011000
        .byte %00011000
        .byte %01011010
        .byte %01111110
        .byte %11111111
        .byte %10111101
        .byte %11011011
        .byte %11111111
        .byte %11111111
        .byte %10111101
        .byte %10111101
        .byte %10011001
        .byte %00011000
        .byte %00011000
        .byte %00011000

Burst0  .byte %00010000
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

Burst1  .byte %00010000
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

Burst2  .byte %00100100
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

Burst3  .byte %00010000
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

Burst4  .byte %00011000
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

Burst5  .byte %00001000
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

ShapesEnd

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
