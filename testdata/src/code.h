// What the programs that test the code reader use. They are linked with -undefined dynamic_lookup.
#import <UIKit/UIKit.h>
#import <objc/runtime.h>
typedef struct objc_method *Method;
typedef void (*IMP)(void);
int puts(const char *), first(long), second(long);
extern id firstGlobal, secondGlobal;
Method class_getInstanceMethod(Class, SEL), class_getClassMethod(Class, SEL);
IMP method_getImplementation(Method), method_setImplementation(Method, IMP), class_replaceMethod(Class, SEL, IMP, const char *), imp_implementationWithBlock(id);
_Bool class_addMethod(Class, SEL, IMP, const char *);
void method_exchangeImplementations(Method, Method), dispatch_once(long *, void (^)(void)), dispatch_async(id, void (^)(void)), run(void (^)(void));
Class object_getClass(id), NSClassFromString(id);
SEL NSSelectorFromString(id);
const char *sel_getName(SEL);
@interface NSObject (Declared)
- (id)take:(id)object;
- (id)valueForKey:(id)key;
- (id)first;
- (id)second;
@end
#if defined __ENVIRONMENT_MAC_OS_X_VERSION_MIN_REQUIRED__ && __ENVIRONMENT_MAC_OS_X_VERSION_MIN_REQUIRED__ < 1060
// An image that is older than LC_DYLD_INFO gets this from the SDK's dylib1.o.
void bindingHelper(void) asm("dyld_stub_binding_helper");
__attribute__((weak, visibility("hidden"))) void bindingHelper(void) {}
#endif
