unsigned char score; static int hidden;
static void put(char c) { *(volatile char *)0x7100 = c; }
void main(void) {
    for (;;) {
        score++, hidden++;
        put(score);
    }
}
