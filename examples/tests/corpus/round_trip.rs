//! Loading, saving, loading and saving again keeps each name, `extras` and factor, or reports it.

use crate::every_model::models;
use ashglow::{Loader, Scene};
use serde_json::Value;
use std::collections::BTreeSet;

fn json_of(file: &[u8]) -> Value {
    let text = match file.strip_prefix(b"glTF") {
        Some(rest) => &rest[16..][..u32::from_le_bytes(rest[8..12].try_into().unwrap()) as usize],
        None => file.strip_prefix("\u{feff}".as_bytes()).unwrap_or(file),
    };
    serde_json::Deserializer::from_slice(text).into_iter().next().unwrap().unwrap()
}

/// A member, by its path without indices, the name of the outermost object that holds it, and its value.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Fact {
    path: String,
    owner: String,
    value: String,
}

/// glTF's factors are 32-bit.
fn as_floats(value: &Value) -> Vec<f32> {
    let numbers = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
    numbers.iter().map(|number| number.as_f64().unwrap() as f32).collect()
}

fn is_default(key: &str, factor: &[f32]) -> bool {
    let starts_at_zero =
        ["emissiveFactor", "clearcoat", "transmission"].iter().any(|it| key.starts_with(it));
    let default = match key {
        "ior" => 1.5,
        "alphaCutoff" => 0.5,
        _ => f32::from(!starts_at_zero),
    };
    factor.iter().all(|&value| value == default)
}

fn collect(json: &Value, path: &str, owner: &str, facts: &mut BTreeSet<Fact>) {
    for item in json.as_array().into_iter().flatten() {
        let own = item["name"].as_str().filter(|_| owner.is_empty());
        collect(item, &format!("{path}[]"), own.unwrap_or(owner), facts);
    }
    for (key, member) in json.as_object().into_iter().flatten() {
        let path = if path.is_empty() { key.clone() } else { format!("{path}.{key}") };
        let is_factor = key.ends_with("Factor")
            || ["ior", "emissiveStrength", "alphaCutoff", "color", "intensity", "strength"]
                .contains(&&**key)
            || key == "scale" && path.ends_with("Texture.scale");
        let value = match key.as_str() {
            "name" | "extras" | "copyright" if *member != "" => member.to_string(),
            _ if is_factor && !is_default(key, &as_floats(member)) => {
                format!("{:?}", as_floats(member))
            }
            _ => {
                collect(member, &path, owner, facts);
                continue;
            }
        };
        facts.insert(Fact { path, owner: owner.into(), value });
    }
}

fn facts_of(file: &[u8]) -> BTreeSet<Fact> {
    let mut facts = BTreeSet::new();
    collect(&json_of(file), "", "", &mut facts);
    facts
}

fn is_reported(Fact { path, owner, .. }: &Fact, report: &[String]) -> bool {
    let kind = path.split("[]").next().unwrap().rsplit('.').next().unwrap();
    report.iter().any(|line| match line.split_once(": ") {
        Some(("these members of the file", members)) => {
            members.split(", ").any(|it| path.starts_with(it))
        }
        Some((what, names)) if what == format!("the {kind} that the scene does not use") => {
            owner.is_empty() || names.contains(&format!("{owner:?}")) || names.ends_with("more")
        }
        _ if line.starts_with("specular-glossiness") => {
            path.contains(".pbr") || path.contains("Glossiness")
        }
        _ => kind == "animations" && line.contains(&format!("{owner:?}")),
    })
}

#[test]
fn each_keeps_or_reports_every_name_extras_and_factor() {
    let (mut kept, mut reported) = (0, 0);
    let mut lost = vec![];
    for file in models() {
        let (once, report) = Scene::load(&file).unwrap().encode().unwrap();
        let (twice, second_report) = Loader::new().decode(&once).unwrap().encode().unwrap();
        assert_eq!(second_report, [""; 0], "{file:?}");
        let mut after = facts_of(&twice);
        // A node that has no name takes its camera's, so only the paths and values of those can be compared.
        let by_value: Vec<_> = after.iter().map(|it| (it.path.clone(), it.value.clone())).collect();
        after.extend(by_value.into_iter().map(|(path, value)| Fact {
            path,
            owner: String::new(),
            value,
        }));
        for fact in facts_of(&std::fs::read(&file).unwrap()) {
            if after.contains(&fact) {
                kept += 1;
            } else if is_reported(&fact, &report) {
                reported += 1;
            } else {
                lost.push(format!("{file:?}: {fact:?}, and the report is {report:?}"));
            }
        }
    }
    println!("measured: {kept} kept and {reported} reported");
    assert!(lost.is_empty(), "{}", lost.join("\n"));
    assert!(kept > 1600);
}
