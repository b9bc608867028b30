// Compiled into libAds.a, as a vendor's library would be.
#import "TestObject.h"

@protocol Tracking
- (void)track:(NSString *)event;
@end

@interface TestObject (V2) <Tracking>
@property(readonly) NSString *adID;
@end

@implementation TestObject (V2)
+ (void)startAds {}
- (NSString *)whoami { return @"V2"; }
- (void)track:(NSString *)event {}
- (NSString *)adID { return @"0000"; }
@end
