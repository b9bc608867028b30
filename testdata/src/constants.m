// A seed for the fuzzers: what swizzles.m lacks of all that the code reader follows. It is compiled with -Oz.
#import "code.h"

static const int numbers[] = {1, 5, 2, 9, 4};
static const id strings[] = {@"a", @"b", @"c"};
static const struct { id name; void *import; long value; } record = {@"name", puts, 0x4001};
__attribute__((weak)) int hook(void) { return 0; }

@implementation UIView (Constants)
- (int)number:(long)n { return numbers[n] + hook(); }
- (id)string:(long)n { return n < 3 ? strings[n] : @__FILE__; }
- (long)value { return *(const volatile long *)&record.value; }
- (const char *)name:(int)n { switch (n) { case 0: return "a"; case 1: return "b"; case 2: return "c"; case 3: return "d"; default: return 0; } }
#if __x86_64__
- (void)vector { asm("vzeroupper; shlxq %rax, %rcx, %r9; blsrq %rax, %rcx; rorxq $3, %rax, %rax"); }
#else
- (void)outlined { asm("mov x20, x0 \n bl _outlinedSend" ::: "x20", "lr"); }
#endif
@end

#if __arm64__
asm(".text \n .p2align 2 \n _outlinedSend: mov x0, x20 \n b \"_objc_msgSend$first\"");
#endif

// The compiler outlines what these repeat, and a linker that folds functions makes a thunk of one of the last two.
#define RUN(name, k) - (void)name:(long)n { first(x); first(k); x = first(x + n); second(x * 3); x = second(7); if (n > k) second(k); first(n); }
#define SEND(name, k) - (void)name:(id)o { [o take:self]; first(k); [o take:self]; second(k); [o take:self]; first(k); }
static long x;
@implementation UIColor (Repeated)
RUN(one, 1) RUN(two, 2) RUN(three, 3) RUN(four, 4) SEND(five, 5) SEND(six, 6) SEND(seven, 7) SEND(eight, 8)
- (int)count:(long)n { first(n); return second(n + 1) * 3; }
- (int)total:(long)n { first(n); return second(n + 1) * 3; }
@end
