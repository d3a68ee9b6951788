package ship

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/pflag"
	"golang.org/x/mod/semver"

	"pitwall/gitiso/git"
	"pitwall/runs"
	"pitwall/storage/config"
)

// tagSubject leads the message of a tag. By it a later /merge knows a release that it has to finish.
const tagSubject = "Release "

// release is a /merge. What is left to do is read from the refs, the remote and the forge.
type release struct {
	*checkout
	dev, main, version string
	remote             string
	forge              forge
	// theirs are the remote's branches and tags, by their full names.
	theirs map[string]string
	// devTip and mainTip are the local branches. There may be no main yet.
	devTip, mainTip string
	// cutOff tells that the checkout holds the next merge, staged by a /merge that never ended.
	cutOff bool
}

// versionTag is a tag that names a version.
type versionTag struct {
	name, version, object string
	ours                  bool
}

func defineMerge(flags *pflag.FlagSet) Planner {
	m := &release{}
	flags.StringVar(&m.dev, "dev", "", "the `branch` to release (default: the project's, or dev)")
	flags.StringVar(&m.main, "main", "", "the `branch` to merge into (default: the project's, or main)")
	asked := flags.String("version", "", "release as this `X.Y.Z`, whatever the commits say")
	return func(ctx context.Context, c *Call) (plan Plan, err error) {
		if m.version = versionOf(*asked); m.version == "" && flags.Changed("version") {
			return plan, runs.Errorf(runs.Invalid, "--version must be a version such as 1.4.0 or 2.0.0-rc.1.")
		}
		if m.checkout, err = c.checkout(ctx); err != nil {
			return plan, err
		}
		if err := m.survey(ctx); err != nil {
			return plan, err
		}
		return m.plan(ctx)
	}
}

// survey reads the branches here and on the remote, and fetches what is missing.
func (m *release) survey(ctx context.Context) error {
	project, err := config.LoadProject(m.Root)
	if err != nil {
		return err
	}
	m.dev, m.main = cmp.Or(m.dev, project.Dev, "dev"), cmp.Or(m.main, project.Main, "main")
	const elsewhere = "There is no branch %s. Name yours with --%s, or as %[2]q in .pi/pitwall.json."
	local, err := m.git.Run(ctx, "for-each-ref", "--format=%(objectname)\t%(refname)", "refs/heads", "refs/tags")
	if err != nil {
		return err
	}
	ours := parseRefs(local)
	if m.devTip, m.mainTip = ours["refs/heads/"+m.dev], ours["refs/heads/"+m.main]; m.devTip == "" {
		return refuse(elsewhere, runs.Line(m.dev, 100), "dev")
	}
	if m.remote, err = m.remoteFor(ctx, m.main); err != nil {
		return err
	}
	if m.forge, err = m.forgeOf(ctx, m.remote); err != nil {
		return err
	}
	listed, err := m.read(ctx, "ls-remote", "--heads", "--tags", "--refs", "--", m.remote)
	if err != nil {
		return m.unreachable(m.remote)
	}
	m.theirs = parseRefs(listed)
	theirMain, theirDev := m.theirs["refs/heads/"+m.main], m.theirs["refs/heads/"+m.dev]
	if m.mainTip+theirMain == "" {
		return refuse(elsewhere, runs.Line(m.main, 100), "main")
	} else if theirDev != "" && m.dev != m.main && !m.contains(ctx, m.devTip, theirDev) {
		return refuse("%s/%s has commits that your %[2]s lacks. Bring them in with `git pull %[1]s %[2]s`, then run %[3]s again.", m.remote, m.dev, m.Name)
	}
	var wanted []string
	for ref := range m.theirs {
		if name, isTag := strings.CutPrefix(ref, "refs/tags/"); isTag && versionOf(name) != "" && ours[ref] == "" {
			wanted = append(wanted, ref+":"+ref)
		}
	}
	if theirMain != "" && theirMain != m.mainTip && m.resolve(ctx, theirMain) == "" {
		wanted = append(wanted, "refs/heads/"+m.main)
	}
	if len(wanted) > 0 && m.do(ctx, strings.Join(wanted, "\n")+"\n", "fetch", "--quiet", "--no-tags", "--no-prune", "--stdin", "--", m.remote) != nil {
		return m.unreachable(m.remote)
	}
	return nil
}

func parseRefs(lines string) map[string]string {
	refs := map[string]string{}
	for line := range strings.Lines(lines) {
		object, name, _ := strings.Cut(strings.TrimSpace(line), "\t")
		refs[name] = object
	}
	return refs
}

// tagsIn gives the highest version in a commit's history, and the highest that is no pre-release.
func (m *release) tagsIn(ctx context.Context, commit string) (latest, stable versionTag, err error) {
	out, err := m.git.Run(ctx, "for-each-ref", "--merged="+commit, "--format=%(refname:strip=2) %(objectname) %(objecttype) %(subject)", "refs/tags")
	for line := range strings.Lines(out) {
		fields := strings.SplitN(strings.TrimSuffix(line, "\n"), " ", 3)
		tag := versionTag{fields[0], versionOf(fields[0]), fields[1], fields[2] == "tag "+tagSubject+fields[0]}
		if semver.Compare(tag.version, latest.version) > 0 {
			latest = tag
		}
		if semver.Compare(tag.version, stable.version) > 0 && semver.Prerelease(tag.version) == "" {
			stable = tag
		}
	}
	return latest, stable, err
}

func (m *release) plan(ctx context.Context) (Plan, error) {
	synced, err := m.foresee(ctx, merging{tip: m.mainTip}, m.remote+"/"+m.main, m.theirs["refs/heads/"+m.main], true)
	if err != nil {
		return Plan{}, err
	}
	if plan, err := m.planUnfinished(ctx, synced); err != nil || len(plan.Steps) > 0 {
		return plan, err
	}
	merged, err := m.foresee(ctx, synced, m.dev, m.devTip, false)
	if err != nil {
		return Plan{}, err
	}
	latest, stable, err := m.tagsIn(ctx, merged.tip)
	if err != nil {
		return Plan{}, err
	}
	since := []string{"--no-merges", merged.tip}
	if stable.name != "" {
		since = append(since, "--not", stable.object)
	} else if err := m.needHistory(ctx); err != nil {
		return Plan{}, err
	}
	commits, err := m.log(ctx, since...)
	if err != nil || len(commits) == 0 {
		return Plan{Text: fmt.Sprintf("There is nothing to release: %s and %s have no commit since %s.", m.dev, m.main, stable.name)}, err
	}
	entries, err := m.changelog(ctx, merged.tip)
	if err != nil {
		return Plan{}, err
	}
	version, why := m.version, "as you asked"
	switch b := bumpOf(commits); {
	case version != "":
	case latest.name == "" && len(entries) > 0:
		version, why = entries[0].version, "the first release, numbered by "+changelogName
	case stable.name == "":
		version, why = nextVersion("", latest.version, b), "the first release"
	default:
		version, why = nextVersion(stable.version, latest.version, b), fmt.Sprintf("%s since %s", b, stable.name)
	}
	if semver.Compare(version, latest.version) <= 0 {
		return Plan{}, refuse("%s is not later than %s, which is tagged already. Give a later --version, or leave it out.", version, latest.name)
	} else if m.resolve(ctx, "refs/tags/"+version) != "" {
		return Plan{}, refuse("The tag %s exists, on a commit that is in neither %s nor %s, and Pitwall never moves a tag. Give another --version, or delete that tag if it was a mistake.", version, m.dev, m.main)
	}
	notes := notesFor(entries, version)
	if notes == "" {
		return Plan{}, m.noEntry(version, why)
	}
	if m.forge.program != "" {
		if _, err := m.forge.published(ctx, version); err != nil { // which shows now that the person is not signed in
			return Plan{}, err
		}
	}
	steps, err := m.mergeSteps(ctx, merged, version)
	steps = slices.Concat(steps, []Step{m.tagStep(version, notes), m.pushStep(version)}, m.publishSteps(version, notes))
	return Plan{Steps: steps, Text: fmt.Sprintf("Release %s: %s.\n\n%s:%s\n\nNotes:%s",
		version, why, runs.Count(len(commits), "commit"), listCommits(commits), indented(strings.Split(notes, "\n")))}, err
}

// planUnfinished gives what is left of a release that is tagged but not pushed, or pushed but not published.
func (m *release) planUnfinished(ctx context.Context, synced merging) (plan Plan, err error) {
	tag, _, err := m.tagsIn(ctx, synced.tip)
	if err != nil || tag.name == "" {
		return plan, err
	}
	theirs, whole := m.theirs["refs/tags/"+tag.name], m.contains(ctx, tag.object, m.devTip)
	switch {
	case theirs != "" && theirs != tag.object:
		return plan, refuse("The tag %s is not the same here as on %s. If theirs is right, run `git tag -d %[1]s`, then %[3]s again.", tag.name, m.remote, m.Name)
	case m.version != "" && m.version != tag.version:
		return plan, nil
	case m.version != "", tag.ours && (theirs == "" || whole), whole && m.contains(ctx, tag.object, synced.tip):
	default:
		return plan, nil
	}
	published := m.forge.program == ""
	if !published {
		if published, err = m.forge.published(ctx, tag.name); err != nil {
			return plan, err
		}
	}
	if theirMain := m.theirs["refs/heads/"+m.main]; theirs == "" || theirMain == "" || !m.contains(ctx, theirMain, tag.object) {
		if plan.Steps, err = m.mergeSteps(ctx, synced, tag.name); err != nil {
			return plan, err
		}
		plan.Steps = append(plan.Steps, m.pushStep(tag.name))
	}
	if !published {
		entries, err := m.changelog(ctx, tag.object)
		if err != nil {
			return plan, err
		}
		plan.Steps = append(plan.Steps, m.publishSteps(tag.name, notesFor(entries, tag.version))...)
	}
	if plan.Text = "The release " + tag.name + " is tagged but not finished."; !whole {
		plan.Text += fmt.Sprintf(" The newer commits of %s are not in it; the next %s releases them.", m.dev, m.Name)
	}
	return plan, nil
}

func (m *release) changelog(ctx context.Context, commit string) ([]changelogEntry, error) {
	names, err := m.git.Run(ctx, "ls-tree", "-z", "--name-only", commit)
	for _, name := range git.Records(names) {
		if strings.EqualFold(name, changelogName) {
			text, err := m.git.Run(ctx, "cat-file", "blob", commit+":"+name)
			return parseChangelog(text), err
		}
	}
	return nil, err
}

func (m *release) noEntry(version, why string) error {
	if text, _ := os.ReadFile(filepath.Join(m.Root, changelogName)); notesFor(parseChangelog(string(text)), version) != "" {
		return refuse("The entry for %s in %s is not committed on %s. Commit it there, then run %s again.", version, changelogName, m.dev, m.Name)
	}
	return refuse("The next version is %s (%s), and %s on %s says nothing about it. Add a heading `## %s` with the changes below it, commit that, "+
		"then run %s again. --version chooses another number.", version, why, changelogName, m.dev, version[1:], m.Name)
}

// mainUnmoved checks that main is as the person was shown, or as the steps so far have left it.
func (m *release) mainUnmoved(ctx context.Context) error {
	if m.resolve(ctx, "refs/heads/"+m.main) != m.mainTip {
		return m.stale(m.main)
	}
	return nil
}

func (m *release) tagStep(tag, notes string) Step {
	return Step{Title: "Tag " + m.main + " as " + tag, Writes: true, Do: func(ctx context.Context) error {
		if err := m.mainUnmoved(ctx); err != nil {
			return err
		}
		if err := m.do(ctx, tagSubject+tag+"\n\n"+notes+"\n", "tag", "--annotate", "--cleanup=whitespace", "--file=-", tag, m.mainTip); err != nil {
			return refuse("%s is merged, but git could not tag it (%v). Put right what it says, then run %s again.%s", m.main, err, m.Name, m.signingAdvice(ctx, "tag.gpgsign"))
		}
		return nil
	}}
}

func (m *release) pushStep(tag string) Step {
	return Step{Title: fmt.Sprintf("Push %s and %s to %s, both or neither", m.main, tag, m.remote), Do: func(ctx context.Context) error {
		if err := m.mainUnmoved(ctx); err != nil {
			return err
		}
		branch, ref := "refs/heads/"+m.main, "refs/tags/"+tag
		return m.push(ctx, []string{"--atomic"}, m.remote, "Run "+m.Name+" again to merge them and finish the release.", branch+":"+branch, ref+":"+ref)
	}}
}

func (m *release) publishSteps(tag, notes string) []Step {
	if m.forge.program == "" {
		return nil
	}
	return []Step{{Title: fmt.Sprintf("Publish the release %s of %s with %s", tag, m.forge.path, m.forge.program), Do: func(ctx context.Context) error {
		return m.forge.publish(ctx, tag, cmp.Or(notes, tagSubject+tag))
	}}}
}
