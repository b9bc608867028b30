package code

import (
	"slices"
	"strings"

	"catscan/core/objc"
	"catscan/core/read/macho"
)

// detail is what a value stands for where swizzles are followed. Equal details are one pointer, so that values can be compared.
type detail struct {
	// Message is a class with its side, or with a Selector a method.
	objc.Message
	// namedIn is the function that named the selector.
	namedIn uint64
}

func (s *swizzleSearch) valueOf(kind valueKind, d detail) value {
	if s.details[d] == nil {
		s.details[d] = &d
	}
	return value{kind: kind, detail: s.details[d]}
}

// trace is one function being followed into its callees.
type trace struct {
	*swizzleSearch
	// exploring is set from a +load, whose callees are followed even if they are not known to lead to a swizzle.
	exploring bool
	// callers holds the functions that are being followed, the outermost first.
	callers []uint64
	// callees counts those that have been entered.
	callees int
	// deferred counts the dispatch_async calls, and the like, on the way here.
	deferred int
	changes  []change
	// kept holds the methods whose IMPs the code takes.
	kept map[objc.Message]bool
	// dependent and unknown are set by a swizzle that needs the outermost function's arguments, or that cannot be followed.
	dependent, unknown bool
}

// follow reads the swizzles that a function makes, and reports whether any depends on its arguments. self is a class method's class, if known.
func (s *swizzleSearch) follow(address uint64, self *objc.Message, isLoad bool) (dependent bool) {
	t := &trace{swizzleSearch: s, exploring: isLoad, kept: map[objc.Message]bool{}}
	entry := s.entryState()
	for _, r := range s.arch.arguments {
		entry.registers[r] = value{kind: argumentValue}
	}
	// The arguments that the registers have no room for are on the stack.
	const maxStackArguments = 4
	for n := range uint64(maxStackArguments) {
		entry.setSlot(entry.registers[s.arch.stack].address+s.arch.returnAddress+n*s.wordSize, value{kind: argumentValue})
	}
	if self != nil {
		entry.registers[s.arch.arguments[0]] = s.valueOf(classValue, detail{Message: objc.Message{Class: self.Class}})
	}
	t.run(address, entry)
	for _, found := range t.swizzles() {
		found.By, found.AtLoad = address-s.file.Slide(), isLoad && found.AtLoad
		if found.AtLoad {
			s.atLoad = append(s.atLoad, found)
		} else {
			s.later = append(s.later, found)
		}
	}
	if t.unknown || isLoad && t.dependent {
		s.unfollowed = append(s.unfollowed, address)
	}
	return t.dependent
}

func (t *trace) run(address uint64, entry *state) {
	if _, read := t.functions[address]; !read {
		t.functions[address] = t.readFunction(address, nil)
	}
	f := t.functions[address]
	if f == nil {
		t.unknown = t.unknown || t.leading[address]
		return
	}
	t.callers = append(t.callers, address)
	walker := flow{Reader: t.Reader, function: f, call: t.resultOf, followsFlags: true}
	settled := walker.walk(entry, func(index int, s *state) {
		i := &f.instructions[index]
		if v := s.registers[i.reg]; i.op == opStore && v.kind == impValue {
			t.kept[v.detail.Message] = true
		}
		if v := s.registers[t.arch.result]; i.op == opStop && v.kind == impValue && len(t.callers) > 1 {
			t.kept[v.detail.Message] = true
		}
		if f.isCall(i) && walker.mayTake(s, i) {
			t.visitCall(i, s)
		}
	})
	t.unknown = t.unknown || !settled && t.leading[address]
	t.callers = t.callers[:len(t.callers)-1]
}

func (t *trace) argument(s *state, index int) value { return s.registers[t.arch.arguments[index]] }

// visitCall records a change to a method, or follows the call if it may lead to one.
func (t *trace) visitCall(i *instruction, s *state) {
	called := t.calleeOf(s, i)
	switch called.name {
	case exchangeFunction, setFunction, replaceFunction, addFunction:
		t.addChange(i, called.name, s)
	case "_method_getImplementation", "_class_getMethodImplementation":
		if imp := t.resultOf(s.clone(), called); imp.kind == impValue {
			t.kept[imp.detail.Message] = true
		}
	case "_dispatch_once", "_dispatch_sync", "_dispatch_barrier_sync":
		t.enterBlock(s, t.argument(s, 1))
	case "_dispatch_async", "_dispatch_after":
		t.deferred++
		t.enterBlock(s, t.argument(s, 1))
		t.enterBlock(s, t.argument(s, 2))
		t.deferred--
	case "_dispatch_once_f":
		t.enterWith(s, t.argument(s, 2).address, t.argument(s, 1))
	case "_swift_once", "_pthread_once":
		t.enterWith(s, t.argument(s, 1).address, value{})
	case "":
		t.enter(called.address, s, i.op == opCall)
	default:
		t.enter(t.receivingMethod(t.argument(s, 0), t.sentSelector(s, called)), s, i.op == opCall)
	}
}

// receivingMethod gives the image's method that a message reaches, or 0 if that is not clear.
func (t *trace) receivingMethod(receiver value, selector string) uint64 {
	class := t.asClass(receiver)
	var own, inherited []uint64
	for _, m := range t.methods[selector] {
		switch {
		case class.kind == classValue && m.Side != objc.Meta:
		case class.kind == classValue && m.Class.Name == class.detail.Class.Name:
			own = append(own, m.function)
		case t.leading[m.function]:
			inherited = append(inherited, m.function)
		}
	}
	if len(own) == 0 {
		own = inherited
	}
	if len(own) != 1 || class.kind != classValue && !t.isOnlyMethod(selector) {
		return 0
	}
	return own[0]
}

// isOnlyMethod reports whether a message to an unknown receiver can only mean the one method of the image that has its selector.
func (s *swizzleSearch) isOnlyMethod(selector string) bool {
	return s.index().selectors[selector] == 1 && !strings.HasPrefix(selector, "init")
}

// enterBlock follows a block on the stack or a global one, whose function comes after its isa and its flags.
func (t *trace) enterBlock(s *state, block value) {
	invoke := block.address + t.wordSize + 8
	switch content, _ := t.file.ContentAt(block.address); {
	case block.kind == stackValue:
		t.enterWith(s, s.slots.at(invoke).address, block)
	case block.kind == addressValue && content == macho.ConstantPointers:
		t.enterWith(s, t.file.ReadPointer(invoke), block)
	}
}

func (t *trace) enterWith(s *state, address uint64, argument value) {
	passed := &state{slots: s.slots, flags: s.flags}
	passed.registers[t.arch.stack], passed.registers[t.arch.arguments[0]] = s.registers[t.arch.stack], argument
	t.enter(address, passed, true)
}

// enter follows a call with the caller's registers and stack.
func (t *trace) enter(address uint64, s *state, pushesReturn bool) {
	// Exploring stops early, which leaves room for the callees that are known to matter.
	const maxDepth, maxCallees, maxExploredDepth, maxExplored = 8, 1024, 4, 128
	explored := t.exploring && !t.barren[address] && len(t.callers) < maxExploredDepth && t.callees < maxExplored
	if address == 0 || !t.leading[address] && !explored || len(t.callers) == maxDepth || t.callees == maxCallees || slices.Contains(t.callers, address) {
		return
	}
	t.callees++
	entry := s.clone()
	for _, r := range t.arch.arguments {
		if v := &entry.registers[r]; v.isAddress() && v.detail == nil {
			v.detail = t.valueOf(v.kind, detail{namedIn: t.callers[len(t.callers)-1]}).detail
		} else if v.kind == numberValue {
			v.kind = flagValue
		}
	}
	if stack := &entry.registers[t.arch.stack]; stack.kind != stackValue {
		*stack, entry.slots, entry.flags = t.entryState().registers[t.arch.stack], nil, nil
	} else if pushesReturn {
		stack.address -= t.arch.returnAddress
	}
	changes := len(t.changes)
	t.entered[address] = true
	t.run(address, entry)
	t.barren[address] = len(t.changes) == changes && len(t.callers) == 1
}
