#import <Foundation/Foundation.h>

@implementation NSString (Food)
- (int)calories { return 90; }
@end

@implementation NSString (Toy)
- (int)squeaks { return 2; }
@end
