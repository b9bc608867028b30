package core

import (
	"context"
	"fmt"
	"slices"

	"catscan/core/check"
	"catscan/core/launch/dyld"
	"catscan/core/launch/origin"
	"catscan/core/launch/plan"
	"catscan/core/read/input"
	"catscan/core/scene"
)

// launch is a process that is ready for the loader.
type launch struct {
	graph *plan.Graph
	// file is the path of the executable or the scene, which names the process if another has its name.
	file string
	// dropped are the categories of given libraries that the link left out.
	dropped []origin.Dropped
	// ifLinked is, for libraries that were given beside an app, that app as it would be with them.
	ifLinked *plan.Graph
	// scene is set for a process that a scene describes.
	scene *scene.Scene
}

// analyse takes the files through each stage in turn.
func analyse(ctx context.Context, files *input.Set, options Options) (*Scan, error) {
	planner := plan.NewPlanner(files, plan.Target{Arch: options.Arch, Platform: options.Platform})
	reader := newReader(files, planner, options)
	apps := reader.readApps(ctx, planner.PlanApps())
	// Which libraries are left over is only known once they have been compared with the apps.
	libraries := reader.readLibraries(ctx, planner.PlanLibraries())
	reader.readIfLinked(ctx, apps, libraries)
	groups := slices.Concat(apps, libraries)
	plan.ToolsLast(groups, func(group readGroup) *plan.Group { return group.Group })
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	reader.nameFiles(groups)
	scenes, leftOut := sceneLaunches(files, options)
	scan := checkAll(files, slices.Concat(reader.launches(groups), scenes), reader.evidence, options)
	scan.LeftOut = reader.listLeftOut(leftOut, groups, scan)
	return scan, nil
}

// checkAll launches each process and applies the rules to it.
func checkAll(files *input.Set, launches []launch, evidence *origin.Evidence, options Options) *Scan {
	scan := &Scan{files: files, launches: launches, evidence: evidence, options: options, scenes: map[*check.Result]*scene.Scene{}}
	var processes []*dyld.Process
	for i, name := range processNames(launches) {
		launches[i].graph.Name = name
		processes = append(processes, dyld.New(launches[i].graph, options.Loader))
	}
	logs, refusals := matchLogs(files, processes)
	scan.refusedLogs = refusals
	listed := check.Listed{}
	for i, l := range launches {
		run := func(p *dyld.Process, dropped []origin.Dropped) *check.Result {
			checks := check.Options{Prefixes: options.Prefixes, ReadCode: !options.PostponeCode, Logs: logs[p]}
			if l.graph.Apart {
				checks.Listed = listed
			}
			return check.Run(p, evidence, dropped, checks)
		}
		result := run(processes[i], l.dropped)
		scan.Results, scan.scenes[result] = append(scan.Results, result), l.scene
		if l.ifLinked == nil {
			continue
		}
		l.ifLinked.Name = l.ifLinked.Main.FileName() + " + " + l.graph.Name
		if result := run(dyld.New(l.ifLinked, options.Loader), nil); result.Counts[check.Note] > 0 {
			scan.Results = append(scan.Results, result)
		}
	}
	return scan
}

// processNames gives each process a name that no other has.
func processNames(launches []launch) []string {
	uses := map[string]int{}
	for _, l := range launches {
		uses[l.graph.Name]++
	}
	names, libraries := make([]string, len(launches)), 0
	for i, l := range launches {
		names[i] = l.graph.Name
		isLibraries := l.graph.Main == nil && l.graph.Role == plan.Ordinary
		if isLibraries {
			libraries++
		}
		if isLibraries && libraries > 1 {
			names[i] = fmt.Sprintf("(libraries %d)", libraries)
		} else if !isLibraries && uses[l.graph.Name] > 1 {
			names[i] = l.file
		}
	}
	return names
}
