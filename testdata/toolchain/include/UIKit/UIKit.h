// Just enough of UIKit to compile fixtures without an Apple SDK.
#pragma once
#import <Foundation/Foundation.h>

@interface UIColor : NSObject
@end
@interface UIView : NSObject
@end
@interface UIImageView : UIView
@end
