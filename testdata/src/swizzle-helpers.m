// Helpers that take a flag, or more arguments than there are registers for.
#import "code.h"

#ifdef __x86_64__
typedef signed char BOOL;
#else
typedef _Bool BOOL;
#endif
#define HELPER __attribute__((noinline)) void
void dispatch_sync(void *, void (^)(void));
static void replacement(void) { puts("replacement"); }

// The flag chooses between two calls here, and between two classes in the next helper's block.
HELPER swapSide(Class c, SEL old, SEL new, BOOL isClassMethod) {
  if (isClassMethod) {
    method_exchangeImplementations(class_getClassMethod(c, old), class_getClassMethod(c, new));
    puts("class method");
  } else {
    method_exchangeImplementations(class_getInstanceMethod(c, old), class_getInstanceMethod(c, new));
  }
}
HELPER replaceOnQueue(Class c, SEL selector, BOOL isClassMethod, IMP imp) {
  dispatch_sync(0, ^{
    class_replaceMethod(isClassMethod ? object_getClass((id)c) : c, selector, imp, "");
    puts("replaced");
  });
}
HELPER swapLast(long a, long b, long c, long d, long e, long f, long g, long h, Method old, Method new) { method_exchangeImplementations(old, new); }

@implementation UIView (Helped)
+ (void)load {
  swapSide(self, @selector(no), @selector(zz_no), 0);
  swapSide(self, @selector(yes), @selector(zz_yes), 1);
  replaceOnQueue(self, @selector(queuedNo), 0, (IMP)replacement);
  replaceOnQueue(self, @selector(queuedYes), 1, (IMP)replacement);
  swapLast(2, 2, 2, 2, 2, 2, 2, 2, class_getInstanceMethod(self, @selector(stacked)), class_getInstanceMethod(self, @selector(zz_stacked)));
  // A function's own flag decides nothing, since other code may change it.
  __block BOOL wanted = 0;
  dispatch_sync(0, ^{ wanted = 1; });
  if (wanted) swapSide(self, @selector(own), @selector(zz_own), 0);
  puts("loaded");
}
@end
