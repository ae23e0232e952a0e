package routers

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"stocktake/apply"
)

// A step brings one object in line. It holds the means to do so rather than the
// result, so that it can merge again after someone else's write.
type step struct {
	ref ref
	// want is the rendered object. Without one there is nothing to merge.
	want object
	// chosen are the paths at which want replaces any live value.
	chosen [][]string
	// touches follow the merge. What they add never enters last-applied.
	touches []func(live, planned object)
	// remove makes the step a deletion.
	remove  bool
	reasons []string
	// rollsAfter is the router to roll once the signer has rewritten this Secret.
	rollsAfter ref
	// backedUp is set if an earlier step of the run saved the same object.
	backedUp bool

	// live is the object as last read, and planned is what it is to become.
	// Either may be nil.
	live, planned object
	kept          []keptValue
}

// everything is the choice of a step that has no defaults to give way.
func everything() [][]string { return [][]string{{}} }

func (s *step) touch(touch func(live, planned object)) { s.touches = append(s.touches, touch) }

func (s *step) because(format string, args ...any) {
	s.reasons = append(s.reasons, fmt.Sprintf(format, args...))
}

// derive works out what the live object is to become.
func (s *step) derive(live object) error {
	s.live, s.planned = live, nil
	if _, err := readRecord(live); err != nil || s.remove {
		return err
	}
	s.planned = clone(live)
	var applied object
	if s.want != nil {
		s.planned, applied = s.merge()
	}
	for _, touch := range s.touches {
		touch(live, s.planned)
	}
	// An object that routers share, such as their account, is not ours to
	// claim unless it has to change.
	if applied != nil && (isManaged(s.want) || s.changes()) {
		s.claim(applied)
	}
	return s.checkWritable()
}

func (s *step) merge() (planned, applied object) {
	if s.live == nil {
		return clone(s.want), s.want
	}
	last := lastApplied(s.live)
	yielder := yielder{chosen: append([][]string{{"apiVersion"}, {"kind"}, {"metadata"}}, s.chosen...), first: last == nil}
	effective, applied := yielder.yieldObject(place{}, last, s.live, s.want)
	s.kept = yielder.kept
	return clone(mergeObject(place{}, last, s.live, effective)), applied
}

// claim records what we applied, and whether the object was ours from the start.
func (s *step) claim(applied object) {
	storeLastApplied(s.planned, applied)
	record := recordOf(s.planned)
	if s.live == nil {
		record.Created = s.ref.String()
	}
	if !isManaged(s.live) {
		record.store(s.planned)
	}
}

func (s *step) changes() bool { return !equal(s.live, s.planned) }

func writesOf(steps []*step) []*step {
	return slices.DeleteFunc(slices.Clone(steps), func(s *step) bool { return !s.changes() })
}

func (s *step) action() apply.Action {
	switch {
	case s.remove:
		return apply.Delete
	case s.live == nil:
		return apply.Create
	}
	return apply.Update
}

// droppedFrom names the rendered fields that are not in the object as it was
// stored. Servers drop those that they do not know, without a word.
func (s *step) droppedFrom(stored object) []string {
	next := *s
	if s.want == nil || next.derive(stored) != nil {
		return nil
	}
	return absentFrom(place{}, stored, next.planned)
}

func absentFrom(at place, stored, planned any) (absent []string) {
	if stored == nil && planned != nil {
		return []string{at.String()}
	}
	storedObject, _ := stored.(object)
	storedList, _ := stored.([]any)
	switch planned := planned.(type) {
	case object:
		for _, key := range slices.Sorted(maps.Keys(planned)) {
			absent = append(absent, absentFrom(at.field(key), storedObject[key], planned[key])...)
		}
	case []any:
		for i, item := range planned[:min(len(planned), len(storedList))] {
			absent = append(absent, absentFrom(at.item(i, item), storedList[i], item)...)
		}
	}
	return absent
}

// checkWritable refuses an update that the server would reject.
func (s *step) checkWritable() error {
	if s.live == nil {
		return nil
	}
	if field(s.live, "metadata", "deletionTimestamp") != nil {
		return refuse("%s is being deleted: run again when it is gone", s.ref)
	}
	var fixed [][]string
	switch {
	case s.ref.kind == kindService:
		fixed = [][]string{{"spec", "clusterIP"}}
	case s.ref.isBinding():
		fixed = [][]string{{"roleRef"}}
	case s.ref.kind == kindSecret:
		fixed = [][]string{{"type"}}
	}
	const advice = "save the object, delete it at a quiet time, and run again"
	for _, at := range fixed {
		if from, to := field(s.live, at...), field(s.planned, at...); !equal(from, to) {
			return refuse("%s: %s cannot change from %s to %s: %s", s.ref, strings.Join(at, "."), encode(from), encode(to), advice)
		}
	}
	if s.live["immutable"] == true && !equal(s.live["data"], s.planned["data"]) {
		return refuse("%s is marked immutable, so its data cannot change: %s", s.ref, advice)
	}
	return nil
}

func refuse(format string, args ...any) error {
	return &apply.Refusal{Reasons: []string{fmt.Sprintf(format, args...)}}
}
