package macho

import (
	"strings"

	gomacho "github.com/blacktop/go-macho"
	"github.com/blacktop/go-macho/types"

	"catscan/core/objc"
)

// ArchName spells an architecture as lipo does.
func ArchName(cpu types.CPU, subtype types.CPUSubtype) string {
	subtype &= types.CpuSubtypeMask
	switch cpu {
	case types.CPUArm64:
		if subtype == types.CPUSubtypeArm64E {
			return "arm64e"
		}
		return "arm64"
	case types.CPUArm6432:
		return "arm64_32"
	case types.CPUAmd64:
		if subtype == types.CPUSubtypeX86_64H {
			return "x86_64h"
		}
		return "x86_64"
	case types.CPUI386:
		return "i386"
	case types.CPUArm:
		switch subtype {
		case types.CPUSubtypeArmV7S:
			return "armv7s"
		case types.CPUSubtypeArmV7K:
			return "armv7k"
		case types.CPUSubtypeArmV6:
			return "armv6"
		default:
			return "armv7"
		}
	default:
		return strings.ToLower(cpu.String())
	}
}

// platforms is indexed by the number in LC_BUILD_VERSION.
var platforms = [...]objc.Platform{
	1: objc.MacOS, 2: objc.IOS, 3: objc.TVOS, 4: objc.WatchOS, 6: objc.MacCatalyst, 7: objc.IOSSimulator,
	8: objc.TVOSSimulator, 9: objc.WatchOSSimulator, 11: objc.VisionOS, 12: objc.VisionOSSimulator,
}

func (f *File) takeVersion(load gomacho.Load) {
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
		f.takeOldVersion(objc.IOS, objc.IOSSimulator, c.Version)
	case *gomacho.VersionMinTvOS:
		f.takeOldVersion(objc.TVOS, objc.TVOSSimulator, c.Version)
	case *gomacho.VersionMinWatchOS:
		f.takeOldVersion(objc.WatchOS, objc.WatchOSSimulator, c.Version)
	}
}

// takeOldVersion reads LC_VERSION_MIN_*, where only an Intel CPU tells a simulator.
func (f *File) takeOldVersion(device, simulator objc.Platform, version types.Version) {
	f.Platform, f.MinOS = device, objc.Version(version)
	if f.cpu == types.CPUAmd64 || f.cpu == types.CPUI386 {
		f.Platform = simulator
	}
}
