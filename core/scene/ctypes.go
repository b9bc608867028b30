package scene

import (
	"slices"
	"strings"
)

// qualifiers are the words of a type that leave its size and its kind as they are.
var qualifiers = strings.Fields(`const volatile nullable nonnull null_unspecified _Nullable _Nonnull _Null_unspecified __nullable __nonnull
	__kindof __autoreleasing __strong __weak __unsafe_unretained oneway in out inout bycopy`)

// encodeType gives a C type's encoding, or "". NSInteger and CGFloat are as on a 64-bit system.
func encodeType(name string) string {
	bare, _, _ := strings.Cut(strings.ReplaceAll(name, "*", " "), "<")
	words := slices.DeleteFunc(strings.Fields(bare), func(word string) bool { return slices.Contains(qualifiers, word) })
	if len(words) > 1 && words[len(words)-1] == "int" && words[0] != "signed" {
		words = words[:len(words)-1]
	}
	// On Apple's systems, types such as int_least8_t and uint_fast32_t have exactly that width.
	bare = strings.Replace(strings.Replace(strings.Join(words, " "), "int_least", "int", 1), "int_fast", "int", 1)
	pointers := strings.Count(name[strings.LastIndexByte(name, '>')+1:], "*")
	switch encoding := encodeValue(bare); {
	case strings.Contains(name, "^"):
		return "@?"
	case strings.Contains(name, "(*)"):
		return "^?"
	case (encoding == "c" || encoding == "C") && pointers > 0:
		return strings.Repeat("^", pointers-1) + "*"
	case encoding != "":
		return strings.Repeat("^", pointers) + encoding
	case pointers > 0 && IsIdentifier(bare):
		return strings.Repeat("^", pointers-1) + "@"
	default:
		return ""
	}
}

const pointEncoding, sizeEncoding = "{CGPoint=dd}", "{CGSize=dd}"

// valueTypes holds each encoding, followed by the types that have it.
var valueTypes = [...][]string{
	{"v", "void", "IBAction"}, {"@", "id", "instancetype", "dispatch_queue_t"}, {"@?", "dispatch_block_t"},
	{"#", "Class"}, {":", "SEL"}, {"^?", "IMP"}, {"B", "BOOL", "bool", "_Bool"},
	{"c", "char", "signed char", "int8_t", "SInt8"}, {"C", "unsigned char", "uint8_t", "u_int8_t", "u_char", "UInt8", "Byte", "Boolean"},
	{"s", "short", "signed short", "int16_t", "SInt16"}, {"S", "unsigned short", "uint16_t", "u_int16_t", "u_short", "ushort", "UInt16", "unichar", "UniChar"},
	{"i", "int", "signed", "signed int", "int32_t", "SInt32", "OSStatus", "pid_t"}, {"I", "unsigned", "uint32_t", "u_int32_t", "UInt32", "u_int", "uint"},
	{"q", "long", "long long", "signed long", "signed long long", "int64_t", "SInt64", "NSInteger", "NSComparisonResult", "CFIndex"},
	{"q", "ssize_t", "intptr_t", "intmax_t", "ptrdiff_t", "off_t", "time_t"},
	{"Q", "unsigned long", "unsigned long long", "uint64_t", "u_int64_t", "u_long", "UInt64", "NSUInteger", "size_t", "uintptr_t", "uintmax_t"},
	{"f", "float", "Float32"}, {"d", "double", "Float64", "CGFloat", "NSTimeInterval", "CFTimeInterval", "CFAbsoluteTime"}, {"D", "long double"},
	{pointEncoding, "CGPoint", "NSPoint"}, {sizeEncoding, "CGSize", "NSSize"}, {"{CGRect=" + pointEncoding + sizeEncoding + "}", "CGRect", "NSRect"},
	{"{_NSRange=QQ}", "NSRange"}, {"{CGVector=dd}", "CGVector"}, {"{CGAffineTransform=dddddd}", "CGAffineTransform"}, {"{UIEdgeInsets=dddd}", "UIEdgeInsets"},
}

func encodeValue(name string) string {
	for _, known := range valueTypes {
		if slices.Contains(known[1:], name) {
			return known[0]
		}
	}
	return ""
}
