package attach

// Runtime is a version of objc4 that stands for an era. The eras differ in how
// they move memory and batch their work, never in the order that results.
type Runtime struct {
	// Version is the tag, without "objc4-".
	Version string
	// FirstIOSVersion is the first iOS release of the era, as in objc.Header.EquivalentIOSVersion.
	FirstIOSVersion int
	// Buffered runtimes collect lists in BufferSlots on the stack, from the end.
	// Before them, one heap buffer took any number, and protocols went to both sides.
	Buffered bool
	// Early is set where launch finds categories before it realizes any class.
	Early bool
	// Extended runtimes keep the arrays in class_rw_ext_t, made on first need.
	Extended bool
	// Loops replace realloc, memmove and memcpy.
	Loops bool
	// Preattached runtimes find a system class's lists joined in the shared cache.
	Preattached bool
}

// BufferSlots is the most that a Buffered runtime attaches in one call.
const BufferSlots = 64

// Runtimes is oldest first. The first is the default: the classic picture.
var Runtimes = [...]Runtime{
	{Version: "756.2", FirstIOSVersion: 12},
	{Version: "779.1", FirstIOSVersion: 13, Buffered: true, Early: true},
	{Version: "781.2", FirstIOSVersion: 13, Buffered: true, Extended: true},
	{Version: "818.2", FirstIOSVersion: 14, Buffered: true, Extended: true, Loops: true},
	{Version: "951.1", FirstIOSVersion: 17, Buffered: true, Extended: true, Loops: true, Preattached: true},
}

// RuntimeOf gives the newest runtime whose era had begun by an iOS version.
func RuntimeOf(iOSVersion int) Runtime {
	found := Runtimes[0]
	for _, runtime := range Runtimes {
		if runtime.FirstIOSVersion <= iOSVersion {
			found = runtime
		}
	}
	return found
}

// RecountsOld reports whether the new count is also stored in the array that is about to be freed.
func (r Runtime) RecountsOld() bool { return r.Loops && !r.Preattached }
