package macho

import (
	"strings"

	gomacho "github.com/blacktop/go-macho"
	"github.com/blacktop/go-macho/types"

	"catscan/core/objc"
)

// archNames spells architectures as lipo does. The first row that matches applies.
var archNames = [...]struct {
	cpu     types.CPU
	subtype types.CPUSubtype
	name    string
}{
	{types.CPUArm64, types.CPUSubtypeArm64E, "arm64e"}, {types.CPUArm64, anySubtype, "arm64"},
	{types.CPUAmd64, types.CPUSubtypeX86_64H, "x86_64h"}, {types.CPUAmd64, anySubtype, "x86_64"},
	{types.CPUArm, types.CPUSubtypeArmV7S, "armv7s"}, {types.CPUArm, types.CPUSubtypeArmV7K, "armv7k"},
	{types.CPUArm, types.CPUSubtypeArmV6, "armv6"}, {types.CPUArm, anySubtype, "armv7"},
	{types.CPUArm6432, anySubtype, "arm64_32"}, {types.CPUI386, anySubtype, "i386"},
}

const anySubtype = ^types.CPUSubtype(0)

// ArchName names an architecture.
func ArchName(cpu types.CPU, subtype types.CPUSubtype) string {
	for _, arch := range archNames {
		if arch.cpu == cpu && (arch.subtype == anySubtype || arch.subtype == subtype&types.CpuSubtypeMask) {
			return arch.name
		}
	}
	return strings.ToLower(cpu.String())
}

// platforms is indexed by the number in LC_BUILD_VERSION.
var platforms = [...]objc.Platform{
	1: objc.MacOS, 2: objc.IOS, 3: objc.TVOS, 4: objc.WatchOS, 6: objc.MacCatalyst, 7: objc.IOSSimulator,
	8: objc.TVOSSimulator, 9: objc.WatchOSSimulator, 11: objc.VisionOS, 12: objc.VisionOSSimulator,
}

func (f *File) setPlatform(load gomacho.Load) {
	switch c := load.(type) {
	case *gomacho.BuildVersion:
		for _, tool := range c.Tools {
			const appleLinker = 3 // TOOL_LD
			f.AppleLinked = f.AppleLinked || tool.Tool == appleLinker
		}
		// A zippered library names macOS first, then Mac Catalyst.
		switch {
		case uint64(c.Platform) >= uint64(len(platforms)):
		case f.Platform == "":
			f.Platform, f.MinOS = platforms[c.Platform], objc.Version(c.Minos)
		default:
			f.Zippered = platforms[c.Platform] == objc.MacCatalyst
		}
	case *gomacho.VersionMinMacOSX:
		f.Platform, f.MinOS = objc.MacOS, objc.Version(c.Version)
	case *gomacho.VersionMiniPhoneOS:
		f.setVersionMin(objc.IOS, objc.IOSSimulator, c.Version)
	case *gomacho.VersionMinTvOS:
		f.setVersionMin(objc.TVOS, objc.TVOSSimulator, c.Version)
	case *gomacho.VersionMinWatchOS:
		f.setVersionMin(objc.WatchOS, objc.WatchOSSimulator, c.Version)
	}
}

// setVersionMin reads LC_VERSION_MIN_*, in which only an Intel CPU distinguishes a simulator from a device.
func (f *File) setVersionMin(device, simulator objc.Platform, version types.Version) {
	f.Platform, f.MinOS = device, objc.Version(version)
	if f.cpu == types.CPUAmd64 || f.cpu == types.CPUI386 {
		f.Platform = simulator
	}
}
