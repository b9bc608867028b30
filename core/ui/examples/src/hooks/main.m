#import "Animal.h"

int main(void) { return [[Animal new] speak] == nil; }
