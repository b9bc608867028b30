package attach

import (
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"catscan/core/launch/dyld"
	"catscan/core/objc"
)

func categorised(def *objc.Class, realized bool, count int) *dyld.Class {
	class := &dyld.Class{Def: def, System: def == nil, Realized: realized}
	for range count {
		category := &objc.Category{}
		category.Methods = [2]*objc.MethodList{{}, {}}
		category.Protocols = &objc.ProtocolList{}
		class.Categories = append(class.Categories, category)
	}
	return class
}

func subclass() *objc.Class {
	return &objc.Class{Lists: objc.Lists{Methods: [2]*objc.MethodList{{}, {}}}}
}

// The patterns are read from methodizeClass, extAlloc, attachCategories and the discovery of categories in each tag.
func TestCallsOfEachRuntime(t *testing.T) {
	root := subclass()
	root.Root = true
	same := func(calls string) [5]string { return [5]string{calls, calls, calls, calls, calls} }
	const each, batch, buffered = "single1 grow1 many1", "single1 grow2", "single1 grow64 many64 many2"
	for name, c := range map[string]struct {
		target ListArray
		want   [5]string
	}{
		"lazy":             {ListArray{Class: categorised(subclass(), false, 2)}, same(batch)},
		"realized":         {ListArray{Class: categorised(subclass(), true, 2)}, [5]string{each, batch, each, each, each}},
		"a full buffer":    {ListArray{Class: categorised(subclass(), false, 64)}, same("single1 grow64")},
		"past the buffer":  {ListArray{Class: categorised(subclass(), false, 130)}, [5]string{"single1 grow130", buffered, buffered, buffered, buffered}},
		"no own list":      {ListArray{Class: categorised(subclass(), false, 2), Kind: Protocols}, same("grow2")},
		"no categories":    {ListArray{Class: categorised(subclass(), true, 0)}, [5]string{"single1", "single1"}},
		"root metaclass":   {ListArray{Class: categorised(root, false, 1), Side: objc.Meta}, same(each)},
		"meta's protocols": {ListArray{Class: categorised(subclass(), false, 1), Side: objc.Meta, Kind: Protocols}, [5]string{"single1"}},
		"system": {
			ListArray{Class: categorised(nil, true, 2)},
			[5]string{"many1 many1", "many1 many1", "many1 many1", "many1 many1", "unpack1 many1"},
		},
	} {
		for i, runtime := range Runtimes {
			var calls []string
			for _, call := range c.target.Trace(runtime).Calls {
				calls = append(calls, fmt.Sprint([]string{"single", "grow", "many", "unpack"}[call.Branch], call.Added))
			}
			assert.Equal(t, c.want[i], strings.Join(calls, " "), "%s in %s", name, runtime.Version)
		}
	}
}

func TestOperationsOfTheManyListsBranch(t *testing.T) {
	for _, runtime := range Runtimes {
		var kinds []OpKind
		for _, op := range (&Trace{Runtime: runtime}).Ops(Call{Branch: Many, Old: 2, Added: 1}) {
			kinds = append(kinds, op.Kind)
		}
		want := []OpKind{Realloc, Memmove, Memcpy}
		if runtime.Version > "787" {
			want = []OpKind{Malloc, ShiftLoop, AddLoop, Free}
		}
		assert.Equal(t, want, kinds, runtime.Version)
	}
}

func TestRuntimeOfASeason(t *testing.T) {
	for season, want := range map[int]string{0: "756.2", 9: "756.2", 12: "756.2", 13: "781.2", 14: "818.2", 16: "818.2", 17: "951.1", 26: "951.1"} {
		assert.Equal(t, want, RuntimeOf(season).Version, season)
	}
}

// execute runs a trace on real slices, and checks every slot of every step against Call.Cell.
func execute(t require.TestingT, trace *Trace) []Slot {
	const garbage = -1
	var held []int
	if trace.HasUnknownBase() || len(trace.Calls) == 0 && len(trace.Lists) > 0 {
		held = []int{0}
	}
	for _, call := range trace.Calls {
		require.Len(t, held, call.Old)
		memory := map[Block][]int{Old: held}
		for slot := range call.Added {
			memory[Added] = append(memory[Added], call.Cell(nil, Added, slot).List)
		}
		ops := trace.Ops(call)
		for n, op := range ops {
			if n == 0 {
				memory[New] = slices.Repeat([]int{garbage}, call.Total())
			}
			if op.Kind == Realloc {
				copy(memory[New], held)
			}
			if op.Kind == Realloc || op.Kind == Free {
				delete(memory, Old)
			}
			copy(memory[New][op.To:op.To+op.Count], memory[op.Source][:op.Count])
			for slot, list := range memory[New] {
				if cell := call.Cell(ops[:n+1], New, slot); (cell.State == Uninitialised) != (list == garbage) || list != garbage && cell.List != list {
					require.Fail(t, "wrong cell", "%+v, operation %d, slot %d: %+v, not list %d", call, n, slot, cell, list)
				}
			}
		}
		held = memory[New]
	}
	slots := make([]Slot, len(held))
	for i, list := range held {
		slots[i] = trace.Lists[list]
	}
	return slots
}

func TestEveryRuntimeEndsInTheSameOrder(t *testing.T) {
	if flag.Lookup("rapid.seed").Value.String() == "0" {
		require.NoError(t, flag.Set("rapid.seed", "1"))
	}
	rapid.Check(t, func(t *rapid.T) {
		def := rapid.SampledFrom([]*objc.Class{nil, subclass(), {}, {Root: true}}).Draw(t, "class")
		count := rapid.OneOf(rapid.IntRange(0, 5), rapid.IntRange(60, 140)).Draw(t, "categories")
		class := categorised(def, rapid.Bool().Draw(t, "realized"), count)
		side := rapid.SampledFrom(objc.Sides[:]).Draw(t, "side")
		for _, category := range class.Categories {
			if rapid.IntRange(0, 4).Draw(t, "has a list") == 4 {
				category.Methods[side] = nil
			}
		}
		target := ListArray{Class: class, Side: side}
		for _, runtime := range Runtimes {
			for _, trace := range []*Trace{target.Trace(runtime), target.Replay(runtime)} {
				var got []List
				for _, slot := range execute(t, trace) {
					if slot.Source == FromCategory || slot.Source == FromClass {
						got = append(got, slot.List)
					}
				}
				require.True(t, slices.Equal(SearchOrder(class, side), got), runtime.Version)
			}
		}
	})
}
