package objc

import (
	"fmt"
	"strings"
)

// Platform is spelled as in ld's -platform_version. Old objects name none.
type Platform string

// The platforms.
const (
	IOS               Platform = "ios"
	MacOS             Platform = "macos"
	MacCatalyst       Platform = "mac-catalyst"
	TVOS              Platform = "tvos"
	WatchOS           Platform = "watchos"
	VisionOS          Platform = "visionos"
	IOSSimulator      Platform = "ios-simulator"
	TVOSSimulator     Platform = "tvos-simulator"
	WatchOSSimulator  Platform = "watchos-simulator"
	VisionOSSimulator Platform = "visionos-simulator"
)

// Platforms is the order of preference: devices before simulators.
var Platforms = []Platform{
	IOS, MacOS, MacCatalyst, TVOS, WatchOS, VisionOS,
	IOSSimulator, TVOSSimulator, WatchOSSimulator, VisionOSSimulator,
}

// Archs is the order of preference among architectures.
var Archs = []string{"arm64", "arm64e", "x86_64", "arm64_32", "armv7k", "armv7s", "armv7", "i386"}

// Device gives the platform that a simulator stands for, or the platform itself.
func (p Platform) Device() Platform { return Platform(strings.TrimSuffix(string(p), "-simulator")) }

// Version is an OS version, packed as in load commands. Zero is unknown.
type Version uint32

// NewVersion packs major.minor.
func NewVersion(major, minor int) Version { return Version(major<<16 | minor<<8) }

// Major is the 16 of 16.4.
func (v Version) Major() int { return int(v >> 16) }

// Minor is the 4 of 16.4.
func (v Version) Minor() int { return int(v >> 8 & 0xff) }

func (v Version) String() string { return fmt.Sprintf("%d.%d", v.Major(), v.Minor()) }

// EquivalentIOSVersion returns the major iOS version that was released with the image's minimum OS, or 0 if that is
// unknown. It identifies the oldest runtime and loader that the image can meet, on any platform.
func (h *Header) EquivalentIOSVersion() int {
	major := h.MinOS.Major()
	if major == 0 || major >= 26 { // from 26 on, all platforms share one number
		return major
	}
	switch h.Platform.Device() {
	case MacOS:
		if major == 10 {
			return max(min(h.MinOS.Minor(), 16)-2, 1)
		}
		return major + 3
	case WatchOS:
		return major + 7
	case VisionOS:
		return major + 16
	default:
		return major
	}
}
