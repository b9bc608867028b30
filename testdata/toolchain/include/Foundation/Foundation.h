// Just enough of Foundation to compile fixtures without an Apple SDK.
#pragma once
#define nil ((id)0)

__attribute__((objc_root_class))
@interface NSObject {
  Class isa;
}
+ (id)alloc;
+ (id)new;
+ (Class)class;
- (id)init;
- (id)description;
@end

@interface NSString : NSObject
@end
@interface NSArray : NSObject
@end
@interface NSMutableArray : NSArray
@end
