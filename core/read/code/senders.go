package code

import (
	"slices"
	"strings"

	"catscan/core/objc"
	"catscan/core/parallel"
	"catscan/core/read/macho"
)

// Use is what one function does with one selector.
type Use struct {
	// Function is the function's address in the model.
	Function uint64
	Selector string
	// Loads counts the places that load the selector, and Sends the messages that are sent with it.
	Loads, Sends int
	// Tested is set where the function asks whether something responds to it.
	Tested bool
	// Supers has, for each of the Sends that goes to super, the class above which the search starts.
	Supers []objc.Message
}

// Selectors is the wanted selectors that an image mentions.
type Selectors struct {
	names map[string]bool
	// references are the addresses of their entries in __objc_selrefs.
	references []uint64
	// inStubs is set where an object leaves the reference to the linker's objc_msgSend$ stub.
	inStubs bool
}

// FindSelectors looks for selectors among a file's references, without reading its code. It gives nil if it has none of them.
func FindSelectors(file *macho.File, wanted map[string]bool) *Selectors {
	found := &Selectors{names: wanted}
	for address, selector := range file.ReadSelectorReferences() {
		if wanted[selector] {
			found.references = append(found.references, address)
		}
	}
	for selector := range file.ReadStubSelectors() {
		found.inStubs = found.inStubs || wanted[selector]
	}
	if len(found.references) == 0 && !found.inStubs {
		return nil
	}
	return found
}

// FindUses lists each function that loads one of the selectors, in the order of their addresses.
// What an outlined function does is put down to its callers.
func (r *Reader) FindUses(selectors *Selectors) []Use {
	functions, outlined := r.replaceOutlined(r.findReferrers(r.selectorAddresses(selectors)))
	uses := make([][]Use, len(functions))
	r.readEach(len(functions), func(r *Reader, n int) {
		if f := r.readTransient(functions[n]); f != nil {
			uses[n] = r.usesIn(f, selectors.names, outlined)
		}
	})
	return slices.Concat(uses...)
}

// readEach calls read with each index below count, and with a Reader of the image. If there are many, it does so on every core.
func (r *Reader) readEach(count int, read func(*Reader, int)) {
	const many = 32
	if count < many || parallel.Workers() == 1 || !r.file.CanFork() {
		for n := range count {
			read(r, n)
		}
		return
	}
	forks := make([]*Reader, parallel.Workers())
	for i := range forks {
		forks[i] = newReader(r.image, r.file.Fork())
	}
	parallel.For(count, func(worker, n int) { read(forks[worker], n) })
}

// selectorAddresses gives the addresses that code refers to in order to send the selectors.
func (r *Reader) selectorAddresses(selectors *Selectors) []uint64 {
	addresses := slices.Concat(selectors.references, r.findStubs(selectors.references))
	if selectors.inStubs {
		addresses = append(addresses, r.file.FindImports(func(name string) bool {
			selector, isStub := strings.CutPrefix(name, messageStub)
			return isStub && selectors.names[selector]
		})...)
	}
	return addresses
}

func (r *Reader) usesIn(f *function, wanted map[string]bool, outlined map[uint64]*fragment) (uses []Use) {
	var ignored Use
	use := func(selector string) *Use {
		if !wanted[selector] {
			return &ignored
		}
		at := slices.IndexFunc(uses, func(u Use) bool { return u.Selector == selector })
		if at < 0 {
			at, uses = len(uses), append(uses, Use{Function: f.start - r.file.Slide(), Selector: selector})
		}
		return &uses[at]
	}
	// With a model of calls, the flow also follows a selector through the stack.
	walker := flow{Reader: r, function: f, call: func(*state, callee) value { return value{} }}
	visit := func(i *instruction, s *state) {
		// Code that chooses between two selectors takes the address of each reference, and loads the chosen one later.
		if address, known := accessed(s, i); known && i.op != opPage && s.registers[i.base].kind != addressValue {
			if content, _ := r.file.ContentAt(address); content == macho.SelectorPointers {
				use(r.selectorName(value{kind: selectorValue, address: r.file.ReadPointer(address)})).Loads++
			}
		}
		if !f.isCall(i) {
			return
		}
		called := r.calleeOf(s, i)
		selector := r.sentSelector(s, called)
		if strings.HasPrefix(called.name, messageStub) {
			use(selector).Loads++
		}
		use(selector).Sends++
		if wanted[selector] {
			use(selector).Supers = append(use(selector).Supers, r.currentClass(s, called)...)
		}
		if argument := testedArgument(called.name, selector); argument > 0 {
			use(r.selectorName(r.argumentOf(s, called, argument))).Tested = true
		}
	}
	walker.walk(r.entryState(), func(index int, s *state) {
		if i := &f.instructions[index]; f.isCall(i) && outlined[i.target] != nil {
			walker.runFragment(outlined[i.target], s, visit)
		} else {
			visit(i, s)
		}
	})
	return uses
}

// sentSelector gives the selector of a call that sends a message, or "".
func (r *Reader) sentSelector(s *state, called callee) string {
	if selector, isStub := strings.CutPrefix(called.name, messageStub); isStub {
		return selector
	}
	if !strings.HasPrefix(called.name, messageSend) {
		return ""
	}
	return r.selectorName(r.argumentOf(s, called, 1))
}

// argumentOf gives a call's argument, counted from the receiver. It is unknown if it is passed on the stack.
func (r *Reader) argumentOf(s *state, called callee, index int) value {
	if strings.HasSuffix(called.name, "_stret") { // the address of the result comes first
		index++
	}
	if index >= len(r.arch.arguments) {
		return value{}
	}
	return s.registers[r.arch.arguments[index]]
}

func (r *Reader) selectorName(v value) (name string) {
	if v.kind == selectorValue {
		name, _ = r.file.ReadString(v.address)
	}
	return name
}

// testedArgument gives the index of the selector that a call asks about, or 0.
func testedArgument(function, selector string) int {
	switch {
	case function == "_objc_opt_respondsToSelector", function == "_class_respondsToSelector":
		return 1
	case selector == "respondsToSelector:", selector == "instancesRespondToSelector:":
		return 2
	default:
		return 0
	}
}
