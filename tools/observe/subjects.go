package main

import (
	"fmt"
	"strings"

	"catscan/internal/fixture"
)

// subject is one program to observe.
type subject struct {
	name string
	// input is a committed image or app. Without one, the program links App.app.
	input, program string
	// symbols has the names of the executable's methods recorded too.
	symbols bool
	// opened are paths in the app. exchanges repeats what the +load methods would do, since none of their code runs.
	opened, exchanges []string
	// logs are recorded in place of facts, with the private methods added to the system's classes.
	logs    []consoleLog
	private []string
}

type consoleLog struct {
	name, version string
	// reversed has the frameworks loaded in another order than dyld4's.
	reversed bool
	opened   []string
}

func subjects() []subject {
	const examples = "core/ui/examples/bin/"
	const eat, play = "Animal -speak -eat_speak", "Animal -speak -play_speak"
	all := []subject{
		{name: "Hooked", input: examples + "Hooked", symbols: true, exchanges: []string{eat, play}},
		{name: "Cancelled", input: examples + "Cancelled", symbols: true, exchanges: []string{eat, eat}},
		{name: "Zoo", input: examples + "Zoo/Zoo.app"},
		{name: "Crowded", input: examples + "Crowded"},
		{name: "shop", input: "testdata/shop/Shop.app"},
		{name: "arrays", program: arrays},
		{name: "buffer", program: buffer()},
		{name: "family", program: family},
		{name: "opened", program: opened, opened: []string{"PlugIns/T.xctest/T"}},
		{name: "exchanges", program: exchanges, exchanges: []string{"Dog -run -dog_run", "Cat -run -cat_run", "Fox -run -fox_run", "Cat +make +cat_make"}},
		{name: "logged", program: logged, private: []string{"-[UIView _layoutEngine]", "-[UIView layoutSubviews]"}, logs: []consoleLog{
			{name: "logged", version: "951.1"},
			{name: "logged-756.2", version: "756.2"},
			{name: "logged-reversed", version: "951.1", reversed: true, opened: []string{"Frameworks/Late.framework/Late"}},
		}},
	}
	for _, name := range []string{"Whoami", "Swapped", "Animal", "Merged", "Goods", "Loads"} {
		all = append(all, subject{name: name, input: examples + name, symbols: true})
	}
	for _, name := range []string{"merged", "unmerged", "swapped", "stripped"} {
		all = append(all, subject{name: "whoami-" + name, input: "testdata/whoami/arm64/" + name})
	}
	for seed := range uint64(12) {
		app := fixture.RandomApp(seed, 3)
		if seed%4 != 0 { // the three oldest versions cannot read the relative lists of a later target
			app.MinOS = "12.0"
		}
		all = append(all, subject{name: fmt.Sprintf("random-%02d", seed), program: app.Program()})
	}
	return all
}

// prelude gives macros for a class and a category with each kind of list on both sides.
const prelude = `target arm64 ios 12.0
	CFLAGS=(-w)
	cat >all.h <<'H'
	#import <UIKit/UIKit.h>
	#import <objc/runtime.h>
	@protocol P @end
	#define MEMBERS @property int p; @property (class) int p;
	#define BODY @dynamic p; @dynamic (class) p; - (void)xx_m {} + (void)xx_m {}
	#define LOAD + (void)load {}
	#define FULL(C, S, MORE) @interface C : S <P> MEMBERS @end @implementation C BODY MORE @end
	#define BARE(C, S, MORE) @interface C : S @end @implementation C MORE @end
	#define ALL(C, N, MORE) @interface C (N) <P> MEMBERS @end @implementation C (N) BODY MORE @end
	#define ONLY(C, N, MORE) @implementation C (N) MORE @end
	#define ADOPTS(C, N) @interface C (N) <P> @end @implementation C (N) @end
	#define SWAP(GET, A, B) method_exchangeImplementations(GET(self, @selector(A)), GET(self, @selector(B)));
	H
	unit() { { echo '#import "all.h"'; echo "$2"; } | objc "$1"; }
`

// arrays has every branch of attachLists, for lazy and non-lazy classes, roots and a system class.
const arrays = prelude + `
	unit a 'FULL(Lazy, NSObject,) ALL(Lazy, A,) ALL(Lazy, B,) ONLY(Lazy, C, -(void)xx_m {})
	FULL(Eager, NSObject, LOAD) ALL(Eager, A,) ALL(Eager, B,) ONLY(Eager, C, +(void)xx_m {})
	BARE(EmptyLazy, NSObject,) ALL(EmptyLazy, A,) ALL(EmptyLazy, B,)
	BARE(EmptyEager, NSObject, LOAD) ALL(EmptyEager, A,) ALL(EmptyEager, B,) ALL(EmptyEager, C,)
	BARE(EmptyOnce, NSObject,) ALL(EmptyOnce, A,)
	FULL(Alone, NSObject,) FULL(AloneEager, NSObject, LOAD)
	FULL(Adopter, NSObject,) ADOPTS(Adopter, A) FULL(EagerAdopter, NSObject, LOAD) ADOPTS(EagerAdopter, A)
	FULL(OneSide, NSObject,) ONLY(OneSide, A, -(void)xx_m {}) FULL(OtherSide, NSObject, LOAD) ONLY(OtherSide, A, +(void)xx_m {})
	FULL(LoadedByCategory, NSObject,) ALL(LoadedByCategory, A, LOAD) ALL(LoadedByCategory, B,)
	FULL(Parent, NSObject,) FULL(Child, Parent, LOAD) ALL(Parent, A,) ALL(Parent, B,)
	@interface Root <P> { Class isa; } MEMBERS @end @implementation Root BODY @end ALL(Root, A,) ALL(Root, B,)
	@interface EagerRoot { Class isa; } @end @implementation EagerRoot LOAD @end ALL(EagerRoot, A,) ALL(EagerRoot, B,)
	@interface BareRoot { Class isa; } @end @implementation BareRoot @end
	@interface OwnRoot { Class isa; } @end @implementation OwnRoot + (void)initialize {} @end
	@interface LentRoot { Class isa; } @end @implementation LentRoot @end ONLY(LentRoot, A, +(void)initialize {})
	ALL(UIView, A,) ALL(UIView, B,)'
	app App a.o "${UNMERGED[@]}"`

// buffer has classes with just fewer and just more categories than one and two buffers of 64 hold.
func buffer() string {
	var source strings.Builder
	for _, count := range []int{63, 64, 65, 128, 129} {
		fmt.Fprintf(&source, "FULL(Lazy%d, NSObject,)\n", count)
		for i := range count {
			fmt.Fprintf(&source, "ALL(Lazy%d, C%d,)\n", count, i)
		}
	}
	source.WriteString("BARE(Sparse, NSObject,)\n") // each array fills its buffer at another category
	for i := range 70 {
		fmt.Fprintf(&source, "ALL(Sparse, A%d,)\n", i)
		if i%10 == 0 {
			fmt.Fprintf(&source, "ONLY(Sparse, B%d, -(void)xx_m {})\n", i)
		}
	}
	return prelude + "unit a '" + source.String() + `'; app App a.o "${UNMERGED[@]}"`
}

// family has inheritance, +load and a duplicate class across images.
const family = `target arm64 ios 12.0
	Base.o: Animal -run -eat +make +(void)load; Animal(Base) -eat; Twin -who; NSObject(Base) -xx_any -xx_side
	A.o: Dog:Animal -run +(void)load; Animal(A) -run +make +(void)load; Pair -who; Pair(A) -who; NSObject(A) -xx_any +xx_side
	B.o: Animal(B) -run -xx_any +(void)load; Pair -who +(void)load; Pair(B) -who; UIView(B) -xx_any; UIImageView(B) -xx_side
	App.o: Puppy:Young +(void)load; Young:Animal -eat +(void)load; Twin -who; Animal(App) -eat +(void)load
	framework Base Base.o "${UNMERGED[@]}"
	framework A A.o -framework Base "${UNMERGED[@]}"
	framework B B.o -framework Base "${UNMERGED[@]}"
	app App App.o -framework A -framework B -framework Base "${UNMERGED[@]}"`

// opened has a test bundle, which is loaded after launch, extend its own classes and its host's.
const opened = `target arm64 ios 12.0
	App.o: Eager -go +(void)load; Eager(A) -go; Lazy -go; Lazy(A) -go; Parent -go; Parent(A) -go; Parent(B) -go; Woken -go; Woken(A) -go +(void)load; Woken(B) -go; Twin -go; UIView(A) -xx_go
	T.o: Own -go +(void)load; Own(T) -go; Own(U) -go; Child:Parent +(void)load; Parent(T) -go; Eager(T) -go; Eager(U) -go; Lazy(T) -go +(void)load; Lazy(U) -go; Woken(T) -go; Woken(U) -go; Twin -go; UIView(T) -xx_go
	app App App.o "${UNMERGED[@]}"
	link App.app/PlugIns/T.xctest/T -bundle -bundle_loader App.app/App T.o "${UNMERGED[@]}"`

// exchanges swaps inherited methods, an overriding one and a class method.
const exchanges = prelude + `
	unit a 'Method class_getClassMethod(Class, SEL);
	BARE(Animal, NSObject, -(int)run { return 1; } +(int)make { return 2; })
	BARE(Dog, Animal,) BARE(Cat, Animal,) BARE(Fox, Animal, -(int)run { return 3; })
	ONLY(Dog, A, +(void)load { SWAP(class_getInstanceMethod, run, dog_run) } -(int)dog_run { return 4; })
	ONLY(Cat, A, +(void)load { SWAP(class_getInstanceMethod, run, cat_run) } -(int)cat_run { return 5; })
	ONLY(Fox, A, +(void)load { SWAP(class_getInstanceMethod, run, fox_run) } -(int)fox_run { return 6; })
	ONLY(Cat, B, +(void)load { SWAP(class_getClassMethod, make, cat_make) } +(int)cat_make { return 7; })'
	app App a.o -U _class_getClassMethod "${UNMERGED[@]}"`

// logged has a finding of each kind that a console log can bear on, and one in a merged list.
const logged = prelude + `
	Base.o: Cart -total -pay -xx_pay
	A.o: Cart(A) -total; UIColor(A) -xx_hex -xx_tint; UIView(A) -_layoutEngine -xx_fine; Twin -who
	B.o: Cart(B) -total; UIColor(B) -xx_hex; UIView(B) -(void)layoutSubviews; Twin -who
	Late.o: UIColor(Late) -xx_tint
	App.o: Bag -size; Bag(Big) -size
	for kit in A B; do unit hook$kit "@interface Cart : NSObject @end ONLY(Cart, Hook$kit, +(void)load { SWAP(class_getInstanceMethod, pay, xx_pay) })"; done
	framework Base Base.o
	framework A A.o hookA.o -framework Base
	framework B B.o hookB.o -framework Base
	framework Late Late.o
	app App App.o -framework Base -framework A -framework B`
