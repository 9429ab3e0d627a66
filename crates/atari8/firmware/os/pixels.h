; Lets the font be written as pictures: each row of eight pixels, such as _XX__XX_, names its byte.

; Names the sixteen bytes whose left half looks like {1} and has the value {2}.
        MAC NAME_ROWS
{1}____ = {2}*16+0
{1}___X = {2}*16+1
{1}__X_ = {2}*16+2
{1}__XX = {2}*16+3
{1}_X__ = {2}*16+4
{1}_X_X = {2}*16+5
{1}_XX_ = {2}*16+6
{1}_XXX = {2}*16+7
{1}X___ = {2}*16+8
{1}X__X = {2}*16+9
{1}X_X_ = {2}*16+10
{1}X_XX = {2}*16+11
{1}XX__ = {2}*16+12
{1}XX_X = {2}*16+13
{1}XXX_ = {2}*16+14
{1}XXXX = {2}*16+15
        ENDM

        NAME_ROWS ____, 0
        NAME_ROWS ___X, 1
        NAME_ROWS __X_, 2
        NAME_ROWS __XX, 3
        NAME_ROWS _X__, 4
        NAME_ROWS _X_X, 5
        NAME_ROWS _XX_, 6
        NAME_ROWS _XXX, 7
        NAME_ROWS X___, 8
        NAME_ROWS X__X, 9
        NAME_ROWS X_X_, 10
        NAME_ROWS X_XX, 11
        NAME_ROWS XX__, 12
        NAME_ROWS XX_X, 13
        NAME_ROWS XXX_, 14
        NAME_ROWS XXXX, 15

; Row {1} of eight glyphs that are drawn side by side. ANTIC wants each glyph's rows together, so
; they are held until the last has been given.
        MAC ROW
GLYPH0_ROW{1} SET {2}
GLYPH1_ROW{1} SET {3}
GLYPH2_ROW{1} SET {4}
GLYPH3_ROW{1} SET {5}
GLYPH4_ROW{1} SET {6}
GLYPH5_ROW{1} SET {7}
GLYPH6_ROW{1} SET {8}
GLYPH7_ROW{1} SET {9}
        IF {1} == 7
        EMIT_GLYPH GLYPH0
        EMIT_GLYPH GLYPH1
        EMIT_GLYPH GLYPH2
        EMIT_GLYPH GLYPH3
        EMIT_GLYPH GLYPH4
        EMIT_GLYPH GLYPH5
        EMIT_GLYPH GLYPH6
        EMIT_GLYPH GLYPH7
        ENDIF
        ENDM

        MAC EMIT_GLYPH
        .byte {1}_ROW0, {1}_ROW1, {1}_ROW2, {1}_ROW3, {1}_ROW4, {1}_ROW5, {1}_ROW6, {1}_ROW7
        ENDM
