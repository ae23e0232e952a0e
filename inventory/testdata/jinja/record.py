"""Rewrite answers.tsv with what Ansible makes of the template at the start of each line.

Run it in this folder with a Python that has Ansible 2.9 and netaddr. ⏎ stands for a line end.
"""
import json

from ansible.inventory.manager import InventoryManager
from ansible.parsing.dataloader import DataLoader
from ansible.template import Templar
from ansible.vars.hostvars import HostVars
from ansible.vars.manager import VariableManager

loader = DataLoader()
inventory = InventoryManager(loader, ["hosts.yml"])
manager = VariableManager(loader, inventory)
HostVars(inventory, manager, loader)
variables = manager.get_vars(host=inventory.get_host("m1.example.com"))


def answer(template):
    try:
        return json.dumps(Templar(loader, variables=variables).template(template.replace("⏎", "\n")), ensure_ascii=False)
    except Exception:
        return "fails"


with open("answers.tsv", encoding="utf-8") as file:
    templates = [line.rstrip("\n").split("\t")[0] for line in file]
with open("answers.tsv", "w", encoding="utf-8") as file:
    file.writelines("%s\t%s\n" % (template, answer(template)) for template in templates)
