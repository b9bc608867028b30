// The ways in which libraries swizzle.
#import "code.h"

#define METHOD(name) class_getInstanceMethod(self, @selector(name))
static __attribute__((noinline)) void swap(Class c, SEL old, SEL new) {
  Method a = class_getInstanceMethod(c, old), b = class_getInstanceMethod(c, new);
  if (class_addMethod(c, old, method_getImplementation(b), "")) class_replaceMethod(c, new, method_getImplementation(a), "");
  else method_exchangeImplementations(a, b);
}
static void replacement(void) { puts("replacement"); }
IMP original;
@interface NSObject (Helper) + (void)zz_swap:(SEL)old with:(SEL)new; @end
@implementation NSObject (Helper)
+ (void)zz_swap:(SEL)old with:(SEL)new { method_exchangeImplementations(class_getInstanceMethod(self, old), class_getInstanceMethod(self, new)); }
@end
@implementation UIView (Hooks)
- (void)zz_backwards {}
+ (void)load {
  method_exchangeImplementations(METHOD(direct), METHOD(zz_direct));
  method_exchangeImplementations(METHOD(zz_backwards), METHOD(backwards));
  static long once;
  dispatch_once(&once, ^{ swap([self class], @selector(once), @selector(zz_once)); });
  swap(object_getClass((id)[UIColor class]), @selector(meta), @selector(zz_meta));
  [UIImageView zz_swap:@selector(method) with:@selector(zz_method)];
  original = method_setImplementation(class_getInstanceMethod(NSClassFromString(@"Named"), NSSelectorFromString(@"kept")), replacement);
  class_replaceMethod(self, @selector(lost), imp_implementationWithBlock(^{ puts("block"); }), "");
  dispatch_async(firstGlobal, ^{ swap(self, @selector(async), @selector(zz_async)); });
  puts("loaded");
}
+ (void)install { method_exchangeImplementations(class_getClassMethod(self, @selector(later)), class_getClassMethod(self, @selector(zz_later))); }
- (void)dynamic { swap(object_getClass([self first]), @selector(dynamic), @selector(zz_dynamic)); }
- (void)swizzled_viewDidLoad { puts("only a name"); }
@end
