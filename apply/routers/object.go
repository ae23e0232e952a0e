package routers

import (
	"maps"
	"path"
	"reflect"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// An object is a Kubernetes object, or a part of one, as JSON data. Typed
// objects would drop the fields that their version does not know.
type object = map[string]any

// A ref names an object, or without a name all those of a kind.
type ref struct{ apiVersion, kind, namespace, name string }

const (
	kindBinding    = "ClusterRoleBinding"
	kindDeployment = "DeploymentConfig"
	kindSecret     = "Secret"
	kindService    = "Service"
)

func refOf(o object) ref {
	return ref{text(o, "apiVersion"), text(o, "kind"), text(o, "metadata", "namespace"), text(o, "metadata", "name")}
}

func coreRef(kind, namespace, name string) ref { return ref{"v1", kind, namespace, name} }

func (r ref) String() string { return path.Join(r.namespace, strings.ToLower(r.kind), r.name) }

func (r ref) resource() schema.GroupVersionResource {
	plural, _ := meta.UnsafeGuessKindToResource(schema.FromAPIVersionAndKind(r.apiVersion, r.kind))
	return plural
}

// legacyAPI is where OpenShift served its own kinds before they had groups.
const legacyAPI = "/oapi/v1"

// api is the path under which the kind is served.
func (r ref) api() string {
	switch {
	case r.apiVersion != "v1":
		return "/apis/" + r.apiVersion
	case r.kind == kindDeployment || r.kind == "Route" || r.isRole() || r.isBinding():
		return legacyAPI
	}
	return "/api/v1"
}

func (r ref) path() string {
	if r.namespace == "" {
		return path.Join(r.api(), r.resource().Resource, r.name)
	}
	return path.Join(r.api(), "namespaces", r.namespace, r.resource().Resource, r.name)
}

func (r ref) collection() ref {
	r.name = ""
	return r
}

func (r ref) isRole() bool    { return r.kind == "Role" || r.kind == "ClusterRole" }
func (r ref) isBinding() bool { return r.kind == "RoleBinding" || r.kind == kindBinding }

// field returns the value at a path, or nil.
func field(o object, at ...string) any {
	value, _, _ := unstructured.NestedFieldNoCopy(o, at...)
	return value
}

func text(o object, at ...string) string {
	value, _ := field(o, at...).(string)
	return value
}

func number(o object, at ...string) int64 {
	value, _ := field(o, at...).(int64)
	return value
}

func child(o object, at ...string) object {
	value, _ := field(o, at...).(object)
	return value
}

func children(o object, at ...string) []object {
	list, _ := field(o, at...).([]any)
	var objects []object
	for _, item := range list {
		if item, ok := item.(object); ok {
			objects = append(objects, item)
		}
	}
	return objects
}

// named returns the last item of that name, which is the one that counts.
func named(items []object, name string) object {
	for _, item := range slices.Backward(items) {
		if item["name"] == name {
			return item
		}
	}
	return nil
}

// put sets the value at a path, and makes the objects on the way.
func put(o object, value any, at ...string) {
	for _, key := range at[:len(at)-1] {
		if child(o, key) == nil {
			o[key] = object{}
		}
		o = child(o, key)
	}
	o[at[len(at)-1]] = value
}

func annotations(o object) object            { return child(o, "metadata", "annotations") }
func annotation(o object, key string) string { return text(annotations(o), key) }
func annotate(o object, key, value string)   { put(o, value, "metadata", "annotations", key) }
func label(o object, key string) string      { return text(o, "metadata", "labels", key) }

func removeAnnotations(o object, keys ...string) {
	maps.DeleteFunc(annotations(o), func(key string, _ any) bool { return slices.Contains(keys, key) })
}

func podSpec(deployment object) object { return child(deployment, "spec", "template", "spec") }

const containerName = "router"

func routerContainer(deployment object) object {
	return named(children(podSpec(deployment), "containers"), containerName)
}

func envEntry(deployment object, name string) object {
	return named(children(routerContainer(deployment), "env"), name)
}

func removeEnv(deployment object, name string) {
	container := routerContainer(deployment)
	if env, ok := container["env"].([]any); ok {
		container["env"] = slices.DeleteFunc(env, func(entry any) bool { return nameOf(entry) == name })
	}
}

func nameOf(item any) string {
	o, _ := item.(object)
	return text(o, "name")
}

func clone(o object) object { return runtime.DeepCopyJSON(o) }

func equal(a, b any) bool { return reflect.DeepEqual(a, b) }

// content returns a copy without what the server maintains.
func content(o object) object {
	o = clone(o)
	delete(o, "status")
	for _, key := range []string{"uid", "resourceVersion", "generation", "creationTimestamp", "selfLink", "managedFields"} {
		delete(child(o, "metadata"), key)
	}
	return o
}
