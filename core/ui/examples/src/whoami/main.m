#import "TestObject.h"

int main(void) { return [[TestObject shared] whoami] == nil; }
