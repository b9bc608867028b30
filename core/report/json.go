package report

import (
	"encoding/json"
	"io"

	"catscan/core/check"
	"catscan/core/compare"
	"catscan/core/launch/attach"
	"catscan/core/launch/dyld"
	"catscan/core/objc"
	"catscan/core/text"
)

// schemaVersion changes only when a field changes its meaning or goes. Fields may be added.
const schemaVersion = 1

type jsonHead struct {
	Schema  int          `json:"schema"`
	Unread  []jsonNotice `json:"unread"`
	Skipped []jsonNotice `json:"skipped"`
	Refused []jsonNotice `json:"refused"`
}

type jsonScan struct {
	jsonHead
	Review    *jsonReview   `json:"review,omitempty"`
	Processes []jsonProcess `json:"processes"`
}

type jsonReview struct {
	Accepted       int                   `json:"accepted"`
	Ignored        int                   `json:"ignored"`
	AcceptedUnread []jsonNotice          `json:"acceptedUnread"`
	Stale          []compare.Fingerprint `json:"stale"`
	StaleUnread    []string              `json:"staleUnread"`
}

type jsonNotice struct {
	Path   string `json:"path"`
	Reason string `json:"reason"`
}

type jsonProcess struct {
	Name           string          `json:"name"`
	Arch           string          `json:"arch"`
	Platform       objc.Platform   `json:"platform"`
	Loader         dyld.Loader     `json:"loader"`
	OtherArchs     []string        `json:"otherArchs"`
	OtherPlatforms []objc.Platform `json:"otherPlatforms"`
	Images         []jsonImage     `json:"images"`
	Missing        []string        `json:"missing"`
	Loads          []string        `json:"loads"`
	Findings       []jsonFinding   `json:"findings"`
}

type jsonImage struct {
	Path       string   `json:"path"`
	Classes    int      `json:"classes"`
	Categories int      `json:"categories"`
	Methods    int      `json:"methods"`
	Loaded     bool     `json:"loaded"`
	Swizzlers  []string `json:"swizzlers,omitempty"`
}

type jsonFinding struct {
	Rule        check.Rule       `json:"rule"`
	Severity    string           `json:"severity"`
	Class       string           `json:"class,omitempty"`
	Selector    string           `json:"selector,omitempty"`
	Image       string           `json:"image,omitempty"`
	Certainty   string           `json:"certainty"`
	DependsOn   string           `json:"dependsOn,omitempty"`
	Why         string           `json:"why"`
	Fix         string           `json:"fix"`
	Confirm     string           `json:"confirm,omitempty"`
	Change      string           `json:"change,omitempty"`
	Definitions []jsonDefinition `json:"definitions"`
}

type jsonDefinition struct {
	Category   *string  `json:"category"`
	List       string   `json:"list"`
	Image      string   `json:"image"`
	IMP        string   `json:"imp"`
	Object     string   `json:"object,omitempty"`
	Class      string   `json:"class,omitempty"`
	File       string   `json:"file,omitempty"`
	Line       int      `json:"line,omitempty"`
	Signature  string   `json:"signature,omitempty"`
	Candidates []string `json:"candidates,omitempty"`
}

// JSON writes every finding, notes included, as docs/scan.schema.json describes it. Its sentences are always English.
func JSON(w io.Writer, scan *Scan) error {
	out := jsonScan{jsonHead: headJSON(scan), Processes: each(scan.Results, scan.processJSON)}
	if r := scan.review; r != nil {
		out.Review = &jsonReview{
			Accepted: r.Accepted, Ignored: r.Ignored, AcceptedUnread: each(scan.acceptedUnread, noticeJSON),
			Stale: append([]compare.Fingerprint{}, r.Stale...), StaleUnread: append([]string{}, scan.staleUnread...),
		}
	}
	return encode(w, out)
}

func encode(w io.Writer, value any) error {
	encoder := json.NewEncoder(escapingWriter{w})
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}

func headJSON(scan *Scan) jsonHead {
	return jsonHead{schemaVersion, each(scan.Unread, noticeJSON), each(scan.Skipped, noticeJSON), each(scan.Refused, noticeJSON)}
}

func noticeJSON(n Notice) jsonNotice { return jsonNotice{n.Path, n.Reason.Error()} }

// each never gives nil, which would be written as null.
func each[From, To any](values []From, convert func(From) To) []To {
	converted := make([]To, len(values))
	for i, value := range values {
		converted[i] = convert(value)
	}
	return converted
}

func (s *Scan) processJSON(result *check.Result) jsonProcess {
	p := result.Process
	return jsonProcess{
		Name: p.Name, Arch: p.Arch, Platform: p.Platform, Loader: p.Loader,
		OtherArchs: append([]string{}, p.OtherArchs...), OtherPlatforms: append([]objc.Platform{}, p.OtherPlatforms...),
		Images: each(p.Images, func(image *objc.Image) jsonImage {
			counts := image.Counts()
			return jsonImage{image.Path, counts.Classes, counts.Categories, counts.Methods, p.Loaded(image), image.Swizzlers}
		}),
		Missing:  append([]string{}, p.Missing...),
		Loads:    each(attach.Loads(p), attach.Load.Name),
		Findings: each(s.findings(result, check.Note), s.findingJSON),
	}
}

func (s *Scan) findingJSON(f *check.Finding) jsonFinding {
	out := jsonFinding{
		Rule: f.Rule, Severity: f.Severity.String(), Class: f.ClassName(), Selector: f.SignedSelector(),
		Certainty: f.Certainty.String(), DependsOn: f.DependsOn().Error(),
		Why: f.Why().Error(), Fix: f.Fix().Error(), Confirm: f.Confirm().Error(), Change: s.change(f).Error(),
		Definitions: each(f.Definitions, func(d check.Definition) jsonDefinition { return definitionJSON(f.ClassName(), &d) }),
	}
	if f.Image != nil {
		out.Image = f.Image.Path
	}
	for i, signature := range f.Signatures() {
		out.Definitions[i].Signature = signature.Error()
	}
	return out
}

func definitionJSON(class string, d *check.Definition) jsonDefinition {
	out := jsonDefinition{
		List: d.List.Name(), Image: d.List.Image.Path, IMP: text.Address(d.Address()),
		Object: d.Owner.Object, File: d.Owner.File, Line: d.Owner.Line, Candidates: d.Owner.Candidates,
	}
	if d.Owner.Known {
		out.Category = &d.Owner.Category
	}
	if d.Class.Name != class {
		out.Class = d.Class.Name
	}
	return out
}
