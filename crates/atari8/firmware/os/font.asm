; The font: 128 glyphs in screen-code order, eight to a band. With INTERNATIONAL set, accented
; letters take the place of most graphics characters.
;
; Upright strokes are two pixels wide wherever they can be, since a television tints a single one.

; $00
        ROW 0, ________, ___XX___, _XX_XX__, __X__X__, ___XX___, _XX___X_, __XXX___, ___XX___
        ROW 1, ________, __XXXX__, _XX_XX__, __X__X__, __XXXXX_, _XX__XX_, _XX_XX__, ___XX___
        ROW 2, ________, __XXXX__, __X__X__, _XXXXXX_, _X_XX___, ____XX__, _XX_XX__, __XX____
        ROW 3, ________, ___XX___, ________, __X__X__, __XXXX__, ___XX___, __XXX___, ________
        ROW 4, ________, ___XX___, ________, _XXXXXX_, ___XX_X_, __XX____, _XX_X_XX, ________
        ROW 5, ________, ________, ________, __X__X__, _XXXXX__, _XX__XX_, _XX__XX_, ________
        ROW 6, ________, ___XX___, ________, __X__X__, ___XX___, _X___XX_, __XXX_XX, ________
        ROW 7, ________, ________, ________, ________, ________, ________, ________, ________

; $08
        ROW 0, ____XX__, __XX____, ________, ________, ________, ________, ________, _____XX_
        ROW 1, ___XX___, ___XX___, ___XX___, ___XX___, ________, ________, ________, ____XX__
        ROW 2, __XX____, ____XX__, _X_XX_X_, ___XX___, ________, ________, ________, ____XX__
        ROW 3, __XX____, ____XX__, __XXXX__, _XXXXXX_, ________, _XXXXXX_, ________, ___XX___
        ROW 4, __XX____, ____XX__, _X_XX_X_, ___XX___, ________, ________, ________, __XX____
        ROW 5, ___XX___, ___XX___, ___XX___, ___XX___, __XXX___, ________, __XXX___, __XX____
        ROW 6, ____XX__, __XX____, ________, ________, ___XX___, ________, __XXX___, _XX_____
        ROW 7, ________, ________, ________, ________, __XX____, ________, ________, ________

; $10
        ROW 0, __XXXX__, ___XX___, _XXXXX__, _XXXXX__, _XX_____, _XXXXXX_, ___XXX__, _XXXXXX_
        ROW 1, _XX__XX_, _XXXX___, _____XX_, _____XX_, _XX_XX__, _XX_____, __XX____, _____XX_
        ROW 2, _XX__XX_, ___XX___, _____XX_, _____XX_, _XX_XX__, _XXXXX__, _XX_____, _____XX_
        ROW 3, _XX_XXX_, ___XX___, __XXXX__, __XXXX__, _XX_XX__, _____XX_, _XXXXX__, ____XX__
        ROW 4, _XXX_XX_, ___XX___, _XX_____, _____XX_, _XXXXXX_, _____XX_, _XX__XX_, ___XX___
        ROW 5, _XX__XX_, ___XX___, _XX_____, _____XX_, ____XX__, _____XX_, _XX__XX_, ___XX___
        ROW 6, __XXXX__, _XXXXXX_, _XXXXXX_, _XXXXX__, ____XX__, _XXXXX__, __XXXX__, ___XX___
        ROW 7, ________, ________, ________, ________, ________, ________, ________, ________

; $18
        ROW 0, __XXXX__, __XXXX__, ________, ________, ________, ________, ________, _XXXXX__
        ROW 1, _XX__XX_, _XX__XX_, __XXX___, __XXX___, ____XXX_, ________, _XXX____, _____XX_
        ROW 2, _XX__XX_, _XX__XX_, __XXX___, __XXX___, __XXX___, _XXXXXX_, ___XXX__, _____XX_
        ROW 3, __XXXX__, __XXXXX_, ________, ________, _XX_____, ________, _____XX_, ___XXX__
        ROW 4, _XX__XX_, _____XX_, ________, ________, __XXX___, _XXXXXX_, ___XXX__, ___XX___
        ROW 5, _XX__XX_, ____XX__, __XXX___, __XXX___, ____XXX_, ________, _XXX____, ________
        ROW 6, __XXXX__, __XXX___, __XXX___, ___XX___, ________, ________, ________, ___XX___
        ROW 7, ________, ________, ________, __XX____, ________, ________, ________, ________

; $20
        ROW 0, __XXXX__, __XXXX__, _XXXXX__, __XXXXX_, _XXXXX__, __XXXXX_, __XXXXX_, __XXXXX_
        ROW 1, _XX___X_, _XX__XX_, _XX__XX_, _XX_____, _XX__XX_, _XX_____, _XX_____, _XX_____
        ROW 2, _XX_XXX_, _XX__XX_, _XX__XX_, _XX_____, _XX__XX_, _XX_____, _XX_____, _XX_____
        ROW 3, _XX_X_X_, _XXXXXX_, _XXXXX__, _XX_____, _XX__XX_, _XXXXX__, _XXXXX__, _XX_XXX_
        ROW 4, _XX_XXX_, _XX__XX_, _XX__XX_, _XX_____, _XX__XX_, _XX_____, _XX_____, _XX__XX_
        ROW 5, _XX_____, _XX__XX_, _XX__XX_, _XX_____, _XX__XX_, _XX_____, _XX_____, _XX__XX_
        ROW 6, __XXXX__, _XX__XX_, _XXXXX__, __XXXXX_, _XXXXX__, __XXXXX_, _XX_____, __XXXXX_
        ROW 7, ________, ________, ________, ________, ________, ________, ________, ________

; $28
        ROW 0, _XX__XX_, __XXXX__, ___XXXX_, _XX__XX_, _XX_____, _XX___XX, _XX__XX_, __XXXX__
        ROW 1, _XX__XX_, ___XX___, _____XX_, _XX__XX_, _XX_____, _XXX_XXX, _XX__XX_, _XX__XX_
        ROW 2, _XX__XX_, ___XX___, _____XX_, _XX_XX__, _XX_____, _XXXXXXX, _XXX_XX_, _XX__XX_
        ROW 3, _XXXXXX_, ___XX___, _____XX_, _XXXX___, _XX_____, _XX_X_XX, _XXXXXX_, _XX__XX_
        ROW 4, _XX__XX_, ___XX___, _____XX_, _XX_XX__, _XX_____, _XX_X_XX, _XX_XXX_, _XX__XX_
        ROW 5, _XX__XX_, ___XX___, _____XX_, _XX__XX_, _XX_____, _XX___XX, _XX__XX_, _XX__XX_
        ROW 6, _XX__XX_, __XXXX__, _XXXXX__, _XX__XX_, __XXXXX_, _XX___XX, _XX__XX_, __XXXX__
        ROW 7, ________, ________, ________, ________, ________, ________, ________, ________

; $30
        ROW 0, _XXXXX__, __XXXX__, _XXXXX__, __XXXXX_, _XXXXXX_, _XX__XX_, _XX__XX_, _XX___XX
        ROW 1, _XX__XX_, _XX__XX_, _XX__XX_, _XX_____, ___XX___, _XX__XX_, _XX__XX_, _XX___XX
        ROW 2, _XX__XX_, _XX__XX_, _XX__XX_, _XX_____, ___XX___, _XX__XX_, _XX__XX_, _XX_X_XX
        ROW 3, _XX__XX_, _XX__XX_, _XXXXX__, __XXXX__, ___XX___, _XX__XX_, _XX__XX_, _XX_X_XX
        ROW 4, _XXXXX__, _XX__XX_, _XX__XX_, _____XX_, ___XX___, _XX__XX_, __XXXX__, _XXXXXXX
        ROW 5, _XX_____, _XX_XXX_, _XX__XX_, _____XX_, ___XX___, _XX__XX_, __XXXX__, _XXX_XXX
        ROW 6, _XX_____, __XXXX__, _XX__XX_, _XXXXX__, ___XX___, __XXXX__, ___XX___, __X___X_
        ROW 7, ________, _____XX_, ________, ________, ________, ________, ________, ________

; $38
        ROW 0, _XX__XX_, _XX__XX_, _XXXXXX_, __XXXX__, _XX_____, __XXXX__, ___XX___, ________
        ROW 1, _XX__XX_, _XX__XX_, _____XX_, __XX____, __XX____, ____XX__, __XXXX__, ________
        ROW 2, __XXXX__, _XX__XX_, ____XX__, __XX____, __XX____, ____XX__, _XX__XX_, ________
        ROW 3, ___XX___, __XXXX__, ___XX___, __XX____, ___XX___, ____XX__, ________, ________
        ROW 4, __XXXX__, ___XX___, __XX____, __XX____, ____XX__, ____XX__, ________, ________
        ROW 5, _XX__XX_, ___XX___, _XX_____, __XX____, ____XX__, ____XX__, ________, ________
        ROW 6, _XX__XX_, ___XX___, _XXXXXX_, __XXXX__, _____XX_, __XXXX__, ________, ________
        ROW 7, ________, ________, ________, ________, ________, ________, ________, XXXXXXXX

        IF INTERNATIONAL
; $40
        ROW 0, ____XX__, __XX____, __XX__X_, ____XX__, ________, __XXXX__, __XX____, __XX____
        ROW 1, ___XX___, ___XX___, _X__XX__, ___XX___, ________, _X____X_, ___XX___, ___XX___
        ROW 2, __XXXXX_, _XX__XX_, _XX__XX_, _XXXXXX_, __XXXXX_, __XXXX__, __XXXX__, _XXXX___
        ROW 3, _XX__XX_, _XX__XX_, _XXX_XX_, _XX_____, _XX_____, _XX__XX_, _XX__XX_, ___XX___
        ROW 4, _XX__XX_, _XX__XX_, _XXXXXX_, _XXXXX__, _XX_____, _XX__XX_, _XX__XX_, ___XX___
        ROW 5, _XX_XXX_, _XX__XX_, _XX_XXX_, _XX_____, _XX_____, _XX__XX_, _XX__XX_, ___XX___
        ROW 6, __XX_XX_, __XXXXX_, _XX__XX_, _XXXXXX_, __XXXXX_, __XXXX__, __XXXX__, _XXXXXX_
        ROW 7, ________, ________, ________, ________, ___XX___, ________, ________, ________
        ELSE
; $40
        ROW 0, _XX_XX__, ___XX___, ______XX, ___XX___, ___XX___, ________, ______XX, XX______
        ROW 1, XXXXXXX_, ___XX___, ______XX, ___XX___, ___XX___, ________, _____XX_, _XX_____
        ROW 2, XXXXXXX_, ___XX___, ______XX, ___XX___, ___XX___, ________, ____XX__, __XX____
        ROW 3, XXXXXXX_, ___XXXXX, ______XX, XXXXX___, XXXXX___, XXXXX___, ___XX___, ___XX___
        ROW 4, _XXXXX__, ___XXXXX, ______XX, XXXXX___, XXXXX___, XXXXX___, ___XX___, ___XX___
        ROW 5, __XXX___, ___XX___, ______XX, ________, ___XX___, ___XX___, __XX____, ____XX__
        ROW 6, ___X____, ___XX___, ______XX, ________, ___XX___, ___XX___, _XX_____, _____XX_
        ROW 7, ________, ___XX___, ______XX, ________, ___XX___, ___XX___, XX______, ______XX
        ENDIF

        IF INTERNATIONAL
; $48
        ROW 0, ___XXX__, _XX__XX_, _XX__XX_, _XX__XX_, _XX__XX_, ____XX__, ____XX__, _XX__XX_
        ROW 1, __XX_XX_, ________, ________, ________, __XXXX__, ___XX___, ___XX___, ________
        ROW 2, __XX____, _XXXX___, _XX__XX_, __XXXXX_, _XX__XX_, _XX__XX_, __XXXX__, __XXXX__
        ROW 3, _XXXXX__, ___XX___, _XX__XX_, _XX__XX_, _XX__XX_, _XX__XX_, _XX__XX_, _XX__XX_
        ROW 4, __XX____, ___XX___, _XX__XX_, _XX__XX_, _XX__XX_, _XX__XX_, _XX__XX_, _XX__XX_
        ROW 5, __XX____, ___XX___, _XX__XX_, _XX_XXX_, _XX__XX_, _XX__XX_, _XX__XX_, _XX__XX_
        ROW 6, _XXXXXX_, _XXXXXX_, __XXXXX_, __XX_XX_, __XXXX__, __XXXXX_, __XXXX__, __XXXX__
        ROW 7, ________, ________, ________, ________, ________, ________, ________, ________
        ELSE
; $48
        ROW 0, _______X, ________, X_______, ____XXXX, XXXX____, XXXXXXXX, ________, ________
        ROW 1, ______XX, ________, XX______, ____XXXX, XXXX____, XXXXXXXX, ________, ________
        ROW 2, _____XXX, ________, XXX_____, ____XXXX, XXXX____, ________, ________, ________
        ROW 3, ____XXXX, ________, XXXX____, ____XXXX, XXXX____, ________, ________, ________
        ROW 4, ___XXXXX, ____XXXX, XXXXX___, ________, ________, ________, ________, XXXX____
        ROW 5, __XXXXXX, ____XXXX, XXXXXX__, ________, ________, ________, ________, XXXX____
        ROW 6, _XXXXXXX, ____XXXX, XXXXXXX_, ________, ________, ________, XXXXXXXX, XXXX____
        ROW 7, XXXXXXXX, ____XXXX, XXXXXXXX, ________, ________, ________, XXXXXXXX, XXXX____
        ENDIF

        IF INTERNATIONAL
; $50
        ROW 0, _XX__XX_, __XXXX__, __XXXX__, __XXXX__, ____XX__, __XX____, __XX__X_, __XXXX__
        ROW 1, ________, _X____X_, _X____X_, _X____X_, ___XX___, ___XX___, _X__XX__, _X____X_
        ROW 2, _XX__XX_, __XXXXX_, _XX__XX_, _XXXX___, __XXXX__, __XXXX__, _XXXXX__, __XXXX__
        ROW 3, _XX__XX_, _XX__XX_, _XX__XX_, ___XX___, _XX__XX_, _XX__XX_, _XX__XX_, _XX__XX_
        ROW 4, _XX__XX_, _XX__XX_, _XX__XX_, ___XX___, _XXXXXX_, _XXXXXX_, _XX__XX_, _XXXXXX_
        ROW 5, _XX__XX_, _XX_XXX_, _XX__XX_, ___XX___, _XX_____, _XX_____, _XX__XX_, _XX_____
        ROW 6, __XXXX__, __XX_XX_, __XXXXX_, _XXXXXX_, __XXXXX_, __XXXXX_, _XX__XX_, __XXXXX_
        ROW 7, ________, ________, ________, ________, ________, ________, ________, ________
        ELSE
; $50
        ROW 0, __XXX___, ________, ________, ___XX___, ________, ________, XX______, ________
        ROW 1, __XXX___, ________, ________, ___XX___, __XXXX__, ________, XX______, ________
        ROW 2, XX_X_XX_, ________, ________, ___XX___, _XXXXXX_, ________, XX______, ________
        ROW 3, XXXXXXX_, ___XXXXX, XXXXXXXX, XXXXXXXX, _XXXXXX_, ________, XX______, XXXXXXXX
        ROW 4, XX_X_XX_, ___XXXXX, XXXXXXXX, XXXXXXXX, _XXXXXX_, XXXXXXXX, XX______, XXXXXXXX
        ROW 5, ___X____, ___XX___, ________, ___XX___, _XXXXXX_, XXXXXXXX, XX______, ___XX___
        ROW 6, __XXX___, ___XX___, ________, ___XX___, __XXXX__, XXXXXXXX, XX______, ___XX___
        ROW 7, ________, ___XX___, ________, ___XX___, ________, XXXXXXXX, XX______, ___XX___
        ENDIF

        IF INTERNATIONAL
; $58
        ROW 0, ___XX___, __XX____, ___XX___, _XXXX___, ___XX___, ___XX___, ___X____, ____X___
        ROW 1, ________, ___XX___, ________, _XX_____, __XXXX__, ___XX___, __XX____, ____XX__
        ROW 2, __XXXXX_, __XXXXX_, __XXXX__, _XXX____, _XXXXXX_, ___XX___, _XXXXXX_, _XXXXXX_
        ROW 3, _XX__XX_, _XX__XX_, _XX__XX_, _XX_____, ___XX___, ___XX___, XXXXXXX_, _XXXXXXX
        ROW 4, _XX__XX_, _XX__XX_, _XXXXXX_, _XXXXXXX, ___XX___, _XXXXXX_, _XXXXXX_, _XXXXXX_
        ROW 5, _XX_XXX_, _XX_XXX_, _XX__XX_, ____XX__, ___XX___, __XXXX__, __XX____, ____XX__
        ROW 6, __XX_XX_, __XX_XX_, _XX__XX_, ____XX__, ___XX___, ___XX___, ___X____, ____X___
        ROW 7, ________, ________, ________, _____XXX, ________, ________, ________, ________
        ELSE
; $58
        ROW 0, ___XX___, XXXX____, ___XX___, _XXXX___, ___XX___, ___XX___, ___X____, ____X___
        ROW 1, ___XX___, XXXX____, ___XX___, _XX_____, __XXXX__, ___XX___, __XX____, ____XX__
        ROW 2, ___XX___, XXXX____, ___XX___, _XXX____, _XXXXXX_, ___XX___, _XXXXXX_, _XXXXXX_
        ROW 3, XXXXXXXX, XXXX____, ___XXXXX, _XX_____, ___XX___, ___XX___, XXXXXXX_, _XXXXXXX
        ROW 4, XXXXXXXX, XXXX____, ___XXXXX, _XXXXXXX, ___XX___, _XXXXXX_, _XXXXXX_, _XXXXXX_
        ROW 5, ________, XXXX____, ________, ____XX__, ___XX___, __XXXX__, __XX____, ____XX__
        ROW 6, ________, XXXX____, ________, ____XX__, ___XX___, ___XX___, ___X____, ____X___
        ROW 7, ________, XXXX____, ________, _____XXX, ________, ________, ________, ________
        ENDIF

        IF INTERNATIONAL
; $60
        ROW 0, ___XX___, ________, _XX_____, ________, _____XX_, ________, ___XXXX_, ________
        ROW 1, ________, ________, _XX_____, ________, _____XX_, ________, __XX____, ________
        ROW 2, ___XX___, __XXXXX_, _XXXXX__, __XXXXX_, __XXXXX_, __XXXX__, _XXXXX__, __XXXXX_
        ROW 3, ___XX___, _XX__XX_, _XX__XX_, _XX_____, _XX__XX_, _XX__XX_, __XX____, _XX__XX_
        ROW 4, __XXXX__, _XX__XX_, _XX__XX_, _XX_____, _XX__XX_, _XXXXXX_, __XX____, _XX__XX_
        ROW 5, __XXXX__, _XX_XXX_, _XX__XX_, _XX_____, _XX__XX_, _XX_____, __XX____, __XXXXX_
        ROW 6, ___XX___, __XX_XX_, _XXXXX__, __XXXXX_, __XXXXX_, __XXXXX_, __XX____, _____XX_
        ROW 7, ________, ________, ________, ________, ________, ________, ________, __XXXX__
        ELSE
; $60
        ROW 0, ___X____, ________, _XX_____, ________, _____XX_, ________, ___XXXX_, ________
        ROW 1, __XXX___, ________, _XX_____, ________, _____XX_, ________, __XX____, ________
        ROW 2, _XXXXX__, __XXXXX_, _XXXXX__, __XXXXX_, __XXXXX_, __XXXX__, _XXXXX__, __XXXXX_
        ROW 3, XXXXXXX_, _XX__XX_, _XX__XX_, _XX_____, _XX__XX_, _XX__XX_, __XX____, _XX__XX_
        ROW 4, _XXXXX__, _XX__XX_, _XX__XX_, _XX_____, _XX__XX_, _XXXXXX_, __XX____, _XX__XX_
        ROW 5, __XXX___, _XX_XXX_, _XX__XX_, _XX_____, _XX__XX_, _XX_____, __XX____, __XXXXX_
        ROW 6, ___X____, __XX_XX_, _XXXXX__, __XXXXX_, __XXXXX_, __XXXXX_, __XX____, _____XX_
        ROW 7, ________, ________, ________, ________, ________, ________, ________, __XXXX__
        ENDIF

; $68
        ROW 0, _XX_____, ___XX___, ____XX__, _XX_____, _XXXX___, ________, ________, ________
        ROW 1, _XX_____, ________, ________, _XX_____, ___XX___, ________, ________, ________
        ROW 2, _XXXXX__, _XXXX___, __XXXX__, _XX__XX_, ___XX___, _XXXXXX_, _XXXXX__, __XXXX__
        ROW 3, _XX__XX_, ___XX___, ____XX__, _XX_XX__, ___XX___, _XX_X_XX, _XX__XX_, _XX__XX_
        ROW 4, _XX__XX_, ___XX___, ____XX__, _XXXX___, ___XX___, _XX_X_XX, _XX__XX_, _XX__XX_
        ROW 5, _XX__XX_, ___XX___, ____XX__, _XX_XX__, ___XX___, _XX_X_XX, _XX__XX_, _XX__XX_
        ROW 6, _XX__XX_, _XXXXXX_, ____XX__, _XX__XX_, ____XXX_, _XX_X_XX, _XX__XX_, __XXXX__
        ROW 7, ________, ________, _XXXX___, ________, ________, ________, ________, ________

; $70
        ROW 0, ________, ________, ________, ________, __XX____, ________, ________, ________
        ROW 1, ________, ________, ________, ________, __XX____, ________, ________, ________
        ROW 2, _XXXXX__, __XXXXX_, _XX_XXX_, __XXXXX_, _XXXXXX_, _XX__XX_, _XX__XX_, _XX_X_XX
        ROW 3, _XX__XX_, _XX__XX_, _XXX____, _XX_____, __XX____, _XX__XX_, _XX__XX_, _XX_X_XX
        ROW 4, _XX__XX_, _XX__XX_, _XX_____, __XXXX__, __XX____, _XX__XX_, __XXXX__, _XX_X_XX
        ROW 5, _XX__XX_, _XX__XX_, _XX_____, _____XX_, __XX____, _XX__XX_, __XXXX__, _XX_X_XX
        ROW 6, _XXXXX__, __XXXXX_, _XX_____, _XXXXX__, ___XXXX_, __XXXXX_, ___XX___, __XXXXX_
        ROW 7, _XX_____, _____XX_, ________, ________, ________, ________, ________, ________

        IF INTERNATIONAL
; $78
        ROW 0, ________, ________, ________, _XX__XX_, ___XX___, _XXXXX__, _____XX_, _XX_____
        ROW 1, ________, ________, ________, ___XX___, ___XX___, _XXXX___, ___XXXX_, _XXXX___
        ROW 2, _XX__XX_, _XX__XX_, _XXXXXX_, __XXXX__, ___XX___, _XXXX___, __XXXXX_, _XXXXX__
        ROW 3, __XXXX__, _XX__XX_, ____XX__, _XX__XX_, ___XX___, _X_XXX__, _XXXXXX_, _XXXXXX_
        ROW 4, ___XX___, _XX__XX_, ___XX___, _XXXXXX_, ___XX___, ____XXX_, __XXXXX_, _XXXXX__
        ROW 5, __XXXX__, __XXXXX_, __XX____, _XX__XX_, ___XX___, _____XX_, ___XXXX_, _XXXX___
        ROW 6, _XX__XX_, _____XX_, _XXXXXX_, _XX__XX_, ___XX___, _____XX_, _____XX_, _XX_____
        ROW 7, ________, __XXXX__, ________, ________, ___XX___, ________, ________, ________
        ELSE
; $78
        ROW 0, ________, ________, ________, ___X____, ___XX___, _XXXXX__, _____XX_, _XX_____
        ROW 1, ________, ________, ________, __XXX___, ___XX___, _XXXX___, ___XXXX_, _XXXX___
        ROW 2, _XX__XX_, _XX__XX_, _XXXXXX_, _XXXXX__, ___XX___, _XXXX___, __XXXXX_, _XXXXX__
        ROW 3, __XXXX__, _XX__XX_, ____XX__, XXXXXXX_, ___XX___, _X_XXX__, _XXXXXX_, _XXXXXX_
        ROW 4, ___XX___, _XX__XX_, ___XX___, XXXXXXX_, ___XX___, ____XXX_, __XXXXX_, _XXXXX__
        ROW 5, __XXXX__, __XXXXX_, __XX____, _X_X_X__, ___XX___, _____XX_, ___XXXX_, _XXXX___
        ROW 6, _XX__XX_, _____XX_, _XXXXXX_, __XXX___, ___XX___, _____XX_, _____XX_, _XX_____
        ROW 7, ________, __XXXX__, ________, ________, ___XX___, ________, ________, ________
        ENDIF
