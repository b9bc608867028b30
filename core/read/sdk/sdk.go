// Package sdk answers what Apple's public iOS classes declare. The index is
// sorted and searched in place, so start-up pays nothing for it.
package sdk

//go:generate go run catscan/tools/sdkindex

import (
	_ "embed"
	"sort"
	"strconv"
	"strings"

	"catscan/core/objc"
)

var (
	// classes has one line for each class: its name, its number and its superclass's name.
	//go:embed index/classes.txt
	classes string

	// methods holds sorted Records, each as RecordSize big-endian bytes.
	//go:embed index/methods.bin
	methods string
)

// Class is a public class of the SDK.
type Class struct {
	number int
	super  string
}

// Lookup finds a class by name.
func Lookup(class string) (Class, bool) {
	for lines := classes; lines != ""; {
		start := strings.LastIndexByte(lines[:len(lines)/2], '\n') + 1
		line, after, _ := strings.Cut(lines[start:], "\n")
		name, rest, _ := strings.Cut(line, " ")
		switch {
		case class < name:
			lines = lines[:start]
		case class > name:
			lines = after
		default:
			digits, super, _ := strings.Cut(rest, " ")
			number, err := strconv.Atoi(digits)
			return Class{number: number, super: super}, err == nil
		}
	}
	return Class{}, false
}

// Super names the superclass. It is empty for a root class.
func (c Class) Super() string { return c.super }

// Declares reports whether this class itself, or one of Apple's categories on
// it, declares the method. Delegate methods and informal protocols do not count.
func (c Class) Declares(side objc.Side, selector string) bool {
	wanted := NewRecord(selector, c.number, side)
	return c.number != NoClass && atOrAfter(wanted) == wanted
}

// Declared reports whether any class or protocol declares the selector.
func Declared(selector string) bool {
	first := NewRecord(selector, NoClass, objc.Instance)
	return atOrAfter(first)>>declarerBits == first>>declarerBits
}

// atOrAfter gives the first record that is not below wanted, or else the last.
func atOrAfter(wanted Record) Record {
	return record(sort.Search(len(methods)/RecordSize-1, func(i int) bool { return record(i) >= wanted }))
}

func record(i int) Record {
	b := methods[i*RecordSize:][:RecordSize]
	return Record(b[0])<<48 | Record(b[1])<<40 | Record(b[2])<<32 | Record(b[3])<<24 | Record(b[4])<<16 | Record(b[5])<<8 | Record(b[6])
}
