package main

import (
	"maps"
	"regexp"
	"slices"
	"strings"
)

// hidden holds the methods that the typings omit: those of memory management, and those that take a format string.
var hidden = map[string][]string{
	"NSObject":        {"+allocWithZone:", "-autorelease", "-dealloc", "-release", "-retain", "-zone"},
	"NSProxy":         {"+allocWithZone:", "-autorelease", "-dealloc", "-release", "-retain", "-zone"},
	"NSString":        {"+stringWithFormat:", "+localizedStringWithFormat:", "-initWithFormat:", "-initWithFormat:locale:", "-stringByAppendingFormat:"},
	"NSMutableString": {"-appendFormat:"},
	"NSException":     {"+raise:format:"},
	"NSExpression":    {"+expressionWithFormat:"},
	"NSPredicate":     {"+predicateWithFormat:"},
}

// matterPrefix starts the Matter framework's classes. Their generated methods
// would be a quarter of the index, and are left out.
const matterPrefix = "MTR"

// informal matches the methods that Apple declares on NSObject for other
// classes to implement. Key-value coding and observing are left out: NSObject
// implements those, so a category does replace them.
var informal = regexp.MustCompile(`[aA]ccessibility|[aA]utomationElements|^(fileManager|attemptRecoveryFromError|provideImage|prepareForInterfaceBuilder)|` + informalOnMacOS)

// informalOnMacOS matches the many more that macOS has from the time before protocols had optional methods.
const informalOnMacOS = `^(URLResource|pasteboard|namesOfPromised|dragg|ignoreModifierKeys|layerShould|viewStringForToolTip|validate(Menu|Toolbar)Item|` +
	`(discard|commit)Editing|objectDid|controlText|fontManager|change(Font|Color)|validModes|panel|textStorage|tableView|applicationDelegate|` +
	`chooseIdentity|authorizationView|certificatePanel|workflowController|exceptionHandler|read(RSSI|LinkQuality)|registerIncoming|writeLength|` +
	`(with|get)L2CAP|fileTransfer|composition|quartzFilter|numberOf|image[A-Z]|(isS|s)electable|saveOptions|(accepts|begin|end)PreviewPanel|` +
	`sessionDriver|setupPanel|(burn|erase)Progress|web[A-Z]|invoke(Undefined|Default)Method|actionProperty|getPixelBuffer|getOpenGL|renderInto|` +
	`inputText|handleEvent|didCommand|composedString|originalString|commitComposition|candidates|indicesOfObjects)|WebScript|ForPerson`

// declarers gives every public method with the classes that declare it themselves.
func (a *api) declarers() map[method][]string {
	declarers := map[method][]string{}
	for _, protocol := range a.protocols {
		for _, m := range protocol.members {
			declarers[m.method] = nil
		}
	}
	for name, class := range a.classes {
		if strings.HasPrefix(name, matterPrefix) {
			continue
		}
		members := class.members
		for _, signed := range hidden[name] {
			members = append(members, member{method: newMethod(signed[:1], signed[1:])})
		}
		adopted, inherited := a.adopted(class), a.inherited(class)
		for _, m := range members {
			if strings.HasPrefix(m.key, foreignPrefix) || slices.Contains(a.foreign[name], m.method) {
				continue
			}
			classes := declarers[m.method]
			if class.super == "" && !informal.MatchString(m.key) || class.super != "" && owns(m, adopted, inherited) {
				classes = append(classes, name)
			}
			declarers[m.method] = classes
		}
	}
	return declarers
}

// owns reports whether a member is the class's own, rather than a copy of a protocol's or a superclass's.
func owns(m member, adopted map[method]member, inherited map[method]bool) bool {
	promised, inProtocol := adopted[m.method]
	if !inProtocol {
		return m.from == ""
	}
	// The typings list -[UIView center] only as UIDynamicItem's. The first class
	// to adopt a required property must have it, and headers declare it again.
	return m.property && !promised.optional && !inherited[m.method]
}

// adopted gives the members of a declaration's protocols, and of theirs.
func (a *api) adopted(d *declaration) map[method]member {
	members := map[method]member{}
	for _, name := range d.protocols {
		if protocol := a.protocols[name]; protocol != nil {
			maps.Copy(members, a.adopted(protocol))
			for _, m := range protocol.members {
				members[m.method] = m
			}
		}
	}
	return members
}

// inherited gives the members of a class's superclasses.
func (a *api) inherited(class *declaration) map[method]bool {
	members := map[method]bool{}
	for super := a.classes[class.super]; super != nil; super = a.classes[super.super] {
		for _, m := range super.members {
			members[m.method] = true
		}
	}
	return members
}
