package diagram

import (
	"fmt"
	"strings"

	"catscan/core/launch/attach"
)

// pseudoCode writes an operation as pseudo-code, with the call's numbers.
func pseudoCode(t *track, op attach.Op) string {
	field, size, count := arrays[t.array], t.arrayBytes(t.call.Total()), t.count(t.call.Total())
	into, lastOld := "new", strings.Replace(formatAmount(-1, 1, t.call.Old, t.HasUnknownBase()), "+-", "-", 1)
	if t.call.Branch == attach.Grow {
		into = "lists"
	}
	switch op.Kind {
	case attach.Store:
		return field + " = addedLists[0]"
	case attach.Malloc:
		if t.call.Branch == attach.Grow {
			return fmt.Sprintf("%s = malloc(%s); count = %s", field, size, count)
		}
		if t.Runtime.RecountsOld() {
			count = "old.count = " + count
		}
		return fmt.Sprintf("new = malloc(%s); new.count = %s", size, count)
	case attach.Realloc:
		return fmt.Sprintf("%[1]s = realloc(%[1]s, %s); count = %s", field, size, count)
	case attach.Keep:
		return fmt.Sprintf("lists[%d] = old", op.To)
	case attach.Memmove:
		old := t.count(op.Count)
		if strings.Contains(old, "+") {
			old = "(" + old + ")"
		}
		return fmt.Sprintf("memmove(lists + %d, lists, %s × %d)", op.To, old, t.pointerSize)
	case attach.Memcpy:
		return fmt.Sprintf("memcpy(lists, addedLists, %d × %d)", op.Count, t.pointerSize)
	case attach.ShiftLoop:
		return fmt.Sprintf("for i = %s down to 0: new[i + %d] = old[i]", lastOld, op.To)
	case attach.AddLoop:
		return fmt.Sprintf("for i = 0 to %d: %s[i] = addedLists[i]", op.Count-1, into)
	case attach.UnpackLoop:
		return fmt.Sprintf("for i = 0 to %s: new[i + %d] = cached[i]", lastOld, op.To)
	case attach.Free:
		return "free(old); " + field + " = new"
	default:
		return field + " = new"
	}
}
