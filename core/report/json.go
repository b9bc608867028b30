package report

import (
	"encoding/json"
	"io"

	"catscan/core/check"
	"catscan/core/compare"
	"catscan/core/launch/attach"
	"catscan/core/launch/dyld"
	"catscan/core/launch/origin"
	"catscan/core/objc"
	"catscan/core/read/input"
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
	Accepted       int             `json:"accepted"`
	Ignored        int             `json:"ignored"`
	AcceptedUnread []jsonNotice    `json:"acceptedUnread"`
	Stale          []compare.Entry `json:"stale"`
	StaleUnread    []string        `json:"staleUnread"`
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
	MissingClasses []string        `json:"missingClasses,omitempty"`
	Loads          []string        `json:"loads"`
	Hooks          []jsonHook      `json:"hooks"`
	Swizzling      jsonSwizzling   `json:"swizzling"`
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
	Rule           string           `json:"rule"`
	Severity       string           `json:"severity"`
	Class          string           `json:"class,omitempty"`
	Selector       string           `json:"selector,omitempty"`
	Image          string           `json:"image,omitempty"`
	Certainty      string           `json:"certainty"`
	DependsOn      string           `json:"dependsOn,omitempty"`
	Why            string           `json:"why"`
	AfterLaunch    string           `json:"afterLaunch,omitempty"`
	Fix            string           `json:"fix"`
	Confirm        string           `json:"confirm,omitempty"`
	Observed       string           `json:"observed,omitempty"`
	Observation    string           `json:"observation,omitempty"`
	Change         string           `json:"change,omitempty"`
	Definitions    []jsonDefinition `json:"definitions"`
	Bodies         string           `json:"bodies,omitempty"`
	Effect         string           `json:"effect,omitempty"`
	Senders        []jsonSender     `json:"senders,omitzero"`
	OtherReceivers bool             `json:"otherReceivers,omitempty"`
}

type jsonSender struct {
	Image  string  `json:"image"`
	Object string  `json:"object,omitempty"`
	Method *string `json:"method"`
	Sites  int     `json:"sites"`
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

// JSON writes a review as docs/scan.schema.json describes it. Its sentences are always English.
func JSON(w io.Writer, r *compare.Review, _ Options) error {
	out := jsonScan{jsonHead: headJSON(r), Processes: each(r.Results, func(result *check.Result) jsonProcess { return processJSON(r, result) })}
	if r.Narrowed() {
		out.Review = &jsonReview{
			Accepted: r.Accepted, Ignored: r.Ignored, AcceptedUnread: each(r.AcceptedUnread, noticeJSON),
			Stale: append([]compare.Entry{}, r.Stale...), StaleUnread: append([]string{}, r.StaleUnread...),
		}
	}
	return encode(w, out)
}

func encode(w io.Writer, value any) error {
	// An Encoder would grow its buffer step by step, which is half the time for a long report.
	data, err := json.MarshalIndent(value, "", "  ")
	if err != nil {
		return err
	}
	_, err = w.Write(escapeSteering(append(data, '\n')))
	return err
}

func headJSON(review *compare.Review) jsonHead {
	return jsonHead{schemaVersion, each(review.Unread, noticeJSON), each(review.Skipped, noticeJSON), each(review.Refused, noticeJSON)}
}

func noticeJSON(n input.Notice) jsonNotice { return jsonNotice{n.Path, n.Reason.Error()} }

// each converts every value. It never gives nil, which JSON would write as null.
func each[From, To any](values []From, convert func(From) To) []To {
	converted := make([]To, len(values))
	for i, value := range values {
		converted[i] = convert(value)
	}
	return converted
}

func processJSON(r *compare.Review, result *check.Result) jsonProcess {
	p := result.Process
	return jsonProcess{
		Name: p.Name, Arch: p.Arch, Platform: p.Platform, Loader: p.Loader,
		OtherArchs: append([]string{}, p.OtherArchs...), OtherPlatforms: append([]objc.Platform{}, p.OtherPlatforms...),
		Images: each(p.Images, func(image *objc.Image) jsonImage {
			counts := image.Counts()
			return jsonImage{image.Path, counts.Classes, counts.Categories, counts.Methods, p.Loaded(image), image.Swizzlers}
		}),
		Missing: append([]string{}, p.Missing...), MissingClasses: p.MissingClasses(),
		Loads: each(attach.Loads(p), attach.Load.Name),
		Hooks: each(result.Hooks.All, hookJSON), Swizzling: swizzlingJSON(result.Hooks),
		Findings: findingsJSON(r, r.Open[result]),
	}
}

func findingsJSON(r *compare.Review, findings []*check.Finding) []jsonFinding {
	return each(findings, func(f *check.Finding) jsonFinding { return findingJSON(f, r.Changes[f]) })
}

func findingJSON(f *check.Finding, change text.Message) jsonFinding {
	out := jsonFinding{
		Rule: f.Rule.Name(), Severity: f.Severity.String(), Class: f.ClassName(), Selector: f.SignedSelector(),
		Certainty: f.Certainty.String(), DependsOn: f.DependsOn().Error(),
		Why: f.Why().Error(), AfterLaunch: f.ReadAfterLaunch().Error(), Fix: f.Fix().Error(), Confirm: f.Confirm().Sentence().Error(), Change: change.Error(),
		Definitions: each(f.Definitions, func(d *origin.Definition) jsonDefinition { return definitionJSON(f.ClassName(), d) }),
	}
	observed := f.Observed()
	out.Observed, out.Observation = observed.Agreement.String(), observed.Sentence.Error()
	if f.Rule == (check.Collision{}) {
		out.Bodies = f.Bodies.String()
	}
	if f.Senders != nil {
		out.Senders, out.OtherReceivers, out.Effect = each(f.Senders, senderJSON), f.OtherReceivers, f.Effect().Error()
	}
	if f.Image != nil {
		out.Image = f.Image.Path
	}
	for i, signature := range f.Signatures() {
		out.Definitions[i].Signature = signature.Error()
	}
	return out
}

func senderJSON(s origin.Sender) jsonSender {
	out := jsonSender{Image: s.Image.Path, Object: s.Object, Sites: s.Sites}
	if s.Name != "" {
		out.Method = &s.Name
	}
	return out
}

func definitionJSON(class string, d *origin.Definition) jsonDefinition {
	out := jsonDefinition{
		List: d.List.ShortName(), Image: d.List.Image.Path, IMP: text.Address(d.Address()),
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
