// Just enough of the runtime's interface to compile fixtures without an Apple SDK.
#pragma once

enum { OBJC_ASSOCIATION_COPY_NONATOMIC = 3 };

id objc_getAssociatedObject(id object, const void *key);
void objc_setAssociatedObject(id object, const void *key, id value, unsigned long policy);
