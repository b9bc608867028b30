// Just enough of the runtime's interface to compile fixtures without an Apple SDK.
#pragma once

enum { OBJC_ASSOCIATION_COPY_NONATOMIC = 3 };

id objc_getAssociatedObject(id object, const void *key);
void objc_setAssociatedObject(id object, const void *key, id value, unsigned long policy);

typedef struct objc_method *Method;
typedef void (*IMP)(void);

Method class_getInstanceMethod(Class cls, SEL name);
_Bool class_addMethod(Class cls, SEL name, IMP imp, const char *types);
IMP method_getImplementation(Method method);
IMP method_setImplementation(Method method, IMP imp);
void method_exchangeImplementations(Method first, Method second);
