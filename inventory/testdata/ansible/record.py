"""Record what Ansible 2.9 makes of the cases beside this file.

Run it with the Python of an Ansible 2.9 installation, after changing a case.
Each folder in a .txtar file is a case, and its optional file `args` holds the
options, one on each line. Each line of values.txt is a case in three notations.
An answer is the output of `ansible-inventory --list`, or null if Ansible refuses.
"""
import argparse, json, os, pathlib, re, tempfile

os.environ.update(ANSIBLE_INVENTORY_ANY_UNPARSED_IS_FAILED="1", ANSIBLE_DEPRECATION_WARNINGS="0")
from ansible import context
from ansible.cli.inventory import InventoryCLI
from ansible.inventory.manager import InventoryManager
from ansible.parsing.dataloader import DataLoader
from ansible.utils.context_objects import CLIArgs
from ansible.utils.display import Display
from ansible.vars.manager import VariableManager

Display().warning = lambda *args, **kwargs: None
OPTIONS = argparse.ArgumentParser()
OPTIONS.add_argument("-i", action="append")
OPTIONS.add_argument("-e", action="append", default=[])
OPTIONS.add_argument("--vault-password-file", action="append")


def ask(files):
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for name, text in files.items():
            pathlib.Path(name).parent.mkdir(parents=True, exist_ok=True)
            pathlib.Path(name).write_bytes(text.encode())
        args = OPTIONS.parse_args(files.get("args", "").splitlines())
        context.CLIARGS = CLIArgs(dict(extra_vars=args.e, basedir=None, export=False, yaml=False, toml=False))
        cli, loader = InventoryCLI.__new__(InventoryCLI), DataLoader()
        try:
            cli.setup_vault_secrets(loader, [], args.vault_password_file, auto_prompt=False)
            sources = args.i or [next(iter(files)).split("/")[0]]
            cli.inventory = InventoryManager(loader, [s if "," in s else os.path.abspath(s) for s in sources])
            cli.vm = VariableManager(loader, cli.inventory)
            return json.loads(cli.dump(cli.json_inventory(cli.inventory.groups["all"])))
        except Exception:
            return None


def cases(path):
    found = {}
    parts = re.split(r"(?m)^-- ([^/\n]+)/(.+) --\n", path.read_text())
    for case, name, text in zip(parts[1::3], parts[2::3], parts[3::3]):
        found.setdefault(case, {})[name] = text
    return found


def notations(value):
    files = {"hosts.ini": "h\n[all:vars]\nv=" + value}, {"hosts.ini": "h v=" + value}, {"hosts.ini": "h", "host_vars/h": "v: " + value}
    return [answer and answer["_meta"]["hostvars"]["h"] for answer in map(ask, files)]


def write(path, answers):
    lines = [json.dumps(case, ensure_ascii=False) + ": " + json.dumps(answer, ensure_ascii=False) for case, answer in answers.items()]
    path.with_suffix(".json").write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    here = pathlib.Path(__file__).resolve().parent
    for path in here.glob("*.txtar"):
        write(path, {case: ask(files) for case, files in cases(path).items()})
    write(here / "values.txt", {value: notations(value) for value in (here / "values.txt").read_text().splitlines()})
