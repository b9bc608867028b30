package code

import (
	"slices"
	"sync"

	"catscan/core/objc"
)

// The runtime's functions that change a method.
const (
	exchangeFunction = "_method_exchangeImplementations"
	setFunction      = "_method_setImplementation"
	replaceFunction  = "_class_replaceMethod"
	addFunction      = "_class_addMethod"
)

func isSwizzling(function string) bool {
	return function == exchangeFunction || function == setFunction || function == replaceFunction
}

// swizzleSearch finds the swizzles of one image. It starts at the functions that call the runtime, and
// goes up to their callers until the arguments are constants. Then it goes down from each +load.
type swizzleSearch struct {
	*Reader
	// methods holds every class method, and the instance methods that lead to a swizzle, by selector.
	methods map[string][]ownMethod
	// index is made on first use.
	index func() *methodIndex
	// leading holds the functions that are known to lead to a swizzle, and barren those that led to none.
	leading, barren map[uint64]bool
	// entered holds the functions that have been followed from a caller.
	entered   map[uint64]bool
	functions map[uint64]*function
	details   map[detail]*detail
	// sites holds each call of the runtime, with whether it was ever followed. Those in hopeless no caller can help.
	sites, hopeless map[uint64]bool
	atLoad, later   []foundSwizzle
	unfollowed      []uint64
}

// ownMethod is a method that the image defines.
type ownMethod struct {
	objc.Message
	function uint64
}

// foundSwizzle is a swizzle with the function that names its selector.
type foundSwizzle struct {
	objc.Swizzle
	namedIn uint64
}

// FindSwizzles follows constant classes and selectors into the runtime's functions that change methods.
func (r *Reader) FindSwizzles() objc.Swizzling {
	s := &swizzleSearch{
		Reader: r, methods: map[string][]ownMethod{}, leading: map[uint64]bool{}, barren: map[uint64]bool{}, entered: map[uint64]bool{},
		functions: map[uint64]*function{}, details: map[detail]*detail{}, sites: map[uint64]bool{}, hopeless: map[uint64]bool{},
	}
	callers := r.findReferrers(r.findImports(isSwizzling))
	if len(callers) == 0 {
		return objc.Swizzling{}
	}
	for method := range s.ownMethods(objc.Meta) {
		s.methods[method.Selector] = append(s.methods[method.Selector], method)
	}
	s.index = sync.OnceValue(s.indexMethods)
	s.setAsideARCLite()
	dependent := s.searchUpwards(callers)
	for _, load := range s.methods[objc.LoadSelector] {
		if load.Side == objc.Meta {
			s.follow(load.function, &load.Message, true)
		}
	}
	for _, address := range dependent {
		// With no caller in sight, a class method's receiver is taken to be its own class.
		if self := s.index().classMethods[address]; !s.entered[address] && (self == nil || s.follow(address, self, false)) {
			s.unfollowed = append(s.unfollowed, address)
		}
	}
	return s.result()
}

// setAsideARCLite keeps the +load of Apple's libarclite out of the result. It only patches systems that are too old for ARC.
func (s *swizzleSearch) setAsideARCLite() {
	for _, class := range s.image.NonLazyClasses {
		if index := class.LoadIndex(); class.Name == "__ARCLite__" && index >= 0 {
			load := class.Methods[objc.Meta].Methods[index].IMP + s.file.Slide()
			s.follow(load, nil, true)
			s.leading[load], s.atLoad, s.later, s.unfollowed = true, nil, nil, nil
			clear(s.sites)
			for helper := range s.entered {
				s.leading[helper] = true
			}
		}
	}
}

// searchUpwards follows each function, and then the callers of those whose swizzles depend on their arguments. It gives those.
func (s *swizzleSearch) searchUpwards(functions []uint64) (dependent []uint64) {
	const maxCallerDepth = 4
	for depth := 0; len(functions) > 0; depth++ {
		functions = slices.DeleteFunc(functions, func(address uint64) bool { return s.leading[address] })
		for _, address := range functions {
			s.leading[address] = true
		}
		for method := range s.ownMethods(objc.Instance) {
			if _, isNew := slices.BinarySearch(functions, method.function); isNew {
				s.methods[method.Selector] = append(s.methods[method.Selector], method)
			}
		}
		functions = slices.DeleteFunc(functions, func(address uint64) bool { return s.isLoad(address) || !s.follow(address, nil, false) })
		dependent = append(dependent, functions...)
		if depth == maxCallerDepth || len(functions) == 0 {
			break
		}
		functions = s.findCallers(functions)
	}
	return dependent
}

// findCallers gives the functions that call, send a message to, or make a block of some sorted functions.
func (s *swizzleSearch) findCallers(functions []uint64) []uint64 {
	selectors := map[string]bool{}
	for selector, methods := range s.methods {
		for _, method := range methods {
			if _, wanted := slices.BinarySearch(functions, method.function); wanted {
				selectors[selector] = true
			}
		}
	}
	if len(selectors) > 0 {
		if found := FindSelectors(s.file.File, selectors); found != nil {
			functions = slices.Concat(functions, s.selectorAddresses(found))
		}
	}
	return s.findReferrers(functions)
}

func (s *swizzleSearch) isLoad(address uint64) bool {
	return slices.ContainsFunc(s.methods[objc.LoadSelector], func(m ownMethod) bool { return m.function == address && m.Side == objc.Meta })
}

// methodIndex holds all of an image's methods, which few searches need.
type methodIndex struct {
	// selectors counts the methods that have each.
	selectors map[string]int
	defined   map[methodName]bool
	// classMethods is by function. A method of NSObject is left out, since it is meant for subclasses.
	classMethods map[uint64]*objc.Message
}

type methodName struct {
	class, selector string
	side            objc.Side
}

func (s *swizzleSearch) indexMethods() *methodIndex {
	index := &methodIndex{map[string]int{}, map[methodName]bool{}, map[uint64]*objc.Message{}}
	for _, side := range objc.Sides {
		for method := range s.ownMethods(side) {
			index.selectors[method.Selector]++
			index.defined[methodName{method.Class.Name, method.Selector, side}] = true
			if side == objc.Meta && method.Class.Name != "NSObject" && index.classMethods[method.function] == nil {
				index.classMethods[method.function] = new(method.Message)
			}
		}
	}
	return index
}

// defines reports whether the image has a method.
func (s *swizzleSearch) defines(message objc.Message) bool {
	return s.index().defined[methodName{message.Class.Name, message.Selector, message.Side}]
}

// result drops what was found twice. A function that names a swizzle and is reached
// in several ways is taken to make it once, as it does under dispatch_once.
func (s *swizzleSearch) result() (result objc.Swizzling) {
	type identity struct {
		namedIn      uint64
		target, with objc.Message
	}
	seen := map[identity]bool{}
	for _, found := range slices.Concat(s.atLoad, s.later) {
		if id := (identity{found.namedIn, found.Target, found.With}); !seen[id] {
			seen[id], result.Swizzles = true, append(result.Swizzles, found.Swizzle)
		}
	}
	for _, address := range slices.Compact(slices.Sorted(slices.Values(s.unfollowed))) {
		result.Unfollowed = append(result.Unfollowed, address-s.file.Slide())
	}
	for _, followed := range s.sites {
		result.Sites++
		if followed {
			result.FollowedSites++
		}
	}
	return result
}
