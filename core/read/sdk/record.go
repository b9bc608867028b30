package sdk

import (
	"hash/fnv"

	"catscan/core/objc"
)

// Record says that a class declares a selector. It packs 36 bits of the selector's hash, the class's number, the side
// and a bit for each Index, because the names would add 3 MB to the page. About one unknown selector in a million is
// mistaken for a declared one, and far fewer for one that a given class declares.
type Record uint64

const (
	// NoClass is the class number for a selector that only a protocol declares.
	NoClass = 0
	// MaxClass is the greatest class number.
	MaxClass = 1<<(declarerBits-1-indexBits) - 1

	hashBits, declarerBits, indexBits = 36, 16, 2
)

// NewRecord makes the Record for a selector, or for its Key. It is in no Index yet.
func NewRecord(selector string, class int, side objc.Side) Record {
	var buffer [128]byte
	hash := fnv.New64a()
	hash.Write(appendKey(buffer[:0], selector))
	sum := hash.Sum64()
	folded := (sum ^ sum>>hashBits) & (1<<hashBits - 1)
	return Record(folded<<declarerBits) | (Record(class<<1)|Record(side))<<indexBits
}

// With gives the record as it is once an index has it.
func (r Record) With(index Index) Record { return r | 1<<index }

// Key spells a selector as the typings behind the index do: the parts joined in camel case, then the colons. For
// example, setValue:forKey: is "setValueForKey::".
func Key(selector string) string { return string(appendKey(nil, selector)) }

func appendKey(key []byte, selector string) []byte {
	colons := 0
	for i := range len(selector) {
		switch c := selector[i]; {
		case c == ':':
			colons++
		case i > 0 && selector[i-1] == ':' && 'a' <= c && c <= 'z':
			key = append(key, c-'a'+'A')
		default:
			key = append(key, c)
		}
	}
	for range colons {
		key = append(key, ':')
	}
	return key
}
