"""Makes NetBox's tables in an empty database, and fills them with 300 made-up devices, a user and her tokens."""
import os
from itertools import cycle

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "netbox.settings"
django.setup()

from core.models import ObjectType
from dcim import models as dcim
from django.contrib.postgres.operations import CreateCollation, CreateExtension
from django.core.management import call_command
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.test import override_settings
from extras.models import CustomField, Tag
from ipam.models import VLAN, IPAddress, Prefix
from users.models import Token, User
from utilities.ltree import InstallLtreeTriggers
from utilities.migration import InstallDenormalizationTrigger


def apply_from_migrations(*kinds):
    loader = MigrationLoader(None)
    steps = dict.fromkeys(step for leaf in loader.graph.leaf_nodes() for step in loader.graph.forwards_plan(leaf))
    with connection.schema_editor() as editor:
        for step in steps:
            for operation in loader.graph.nodes[step].operations:
                if isinstance(operation, kinds):
                    operation.database_forwards(step[0], editor, None, None)


# Replaying NetBox's 300 migrations takes over five minutes. So the tables are made straight from its models, and only
# what the models do not describe is taken from the migrations.
apply_from_migrations(CreateCollation, CreateExtension)
with override_settings(MIGRATION_MODULES={app.label: None for app in django.apps.apps.get_app_configs()}):
    call_command("migrate", run_syncdb=True, skip_checks=True, verbosity=0)
apply_from_migrations(InstallLtreeTriggers, InstallDenormalizationTrigger)


def named(model, name, **fields):
    return model.objects.create(name=name, slug=name.lower().replace(" ", "-"), **fields)


def device_type(maker, model):
    return dcim.DeviceType.objects.create(manufacturer=named(dcim.Manufacturer, maker), model=model, slug=model.lower())


CustomField.objects.create(name="owner_team", type="text").object_types.set([ObjectType.objects.get_for_model(dcim.Device)])
critical = named(Tag, "Critical")
sites = [named(dcim.Site, name) for name in ["Amsterdam", "Zurich", "Singapore"]]
kinds = [
    ("rt", named(dcim.DeviceRole, "Router"), device_type("Juniper", "MX204"), named(dcim.Platform, "Juniper Junos")),
    ("sw", named(dcim.DeviceRole, "Switch"), device_type("Cisco", "C9300-48P"), named(dcim.Platform, "Cisco IOS XE")),
]

for number, site, (prefix, role, kind, platform) in zip(range(1, 301), cycle(sites), cycle(kinds)):
    device = dcim.Device.objects.create(
        # NetBox allows a device with no name.
        name=f"{prefix}{number:03}" if number < 300 else None,
        site=site,
        role=role,
        device_type=kind,
        platform=platform,
        serial=f"SN{number:05}",
        status="offline" if number % 25 == 0 else "active",
        custom_field_data={"owner_team": "core" if number % 10 == 0 else None},
    )
    if number % 50 == 0:
        device.tags.add(critical)
    if number <= 150:
        port = dcim.Interface.objects.create(device=device, name="mgmt0", type="1000base-t")
        address = IPAddress.objects.create(address=f"10.20.0.{number}/24", assigned_object=port)
        dcim.Device.objects.filter(pk=device.pk).update(primary_ip4=address)

Prefix.objects.create(prefix="10.20.0.0/24", vlan=VLAN.objects.create(vid=20, name="Management"))

user = User.objects.create(username="ops", is_superuser=True)
Token(user=user, version=1, token=os.environ["V1_TOKEN"]).save()
key, secret = os.environ["V2_TOKEN"].removeprefix("nbt_").split(".")
Token(user=user, version=2, key=key, token=secret).save()
