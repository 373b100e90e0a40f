//! Every node accepts types that follow its profile, and refuses a change to any constrained place.

use catalog::{Constraint, Glue, Node, Place, Profile, Rule, ValueType, Violation};
use fact_tables::Release;

fn types(text: &str) -> Vec<ValueType> {
    text.split_terminator(',').map(|name| name.parse().unwrap()).collect()
}

fn verdict(name: &str, results: &str, operands: &str) -> String {
    let node = Node::find(name, Release::nearest(22)).unwrap();
    let violations = node.verify(Some(&types(results)), Some(&types(operands)));
    violations.iter().map(Violation::to_string).collect::<Vec<_>>().join("; ")
}

struct Example([Vec<ValueType>; 2]);

impl Example {
    fn at(&mut self, place: Place) -> &mut ValueType {
        match place {
            Place::Result(number) => &mut self.0[0][number],
            Place::Operand(number) => &mut self.0[1][number],
        }
    }

    fn fitting(profile: Profile) -> Example {
        let counts = [profile.result_count(), profile.fixed_operand_count()];
        let mut example = Example(counts.map(|count| vec![types("i32")[0]; count]));
        for Constraint { place, rule } in profile.constraints() {
            *example.at(place) = match rule {
                Rule::Exactly(expected) => expected,
                Rule::Float => types("f32")[0],
                Rule::Vector => types("v2i32")[0],
                Rule::SameAs(other) => *example.at(other),
                Rule::Int | Rule::Pointer | Rule::SameLanesAs(_) => *example.at(place),
            };
        }
        example.0[1].extend(types(if profile.takes_glue() == Some(Glue::Required) { "glue" } else { "" }));
        example
    }

    fn violations(&self, node: Node) -> Vec<Violation> {
        node.verify(Some(&self.0[0]), Some(&self.0[1]))
    }
}

#[test]
fn every_node_is_held_to_its_profile() {
    for node in Node::all().filter(|node| node.exemption().is_none()) {
        let Some(profile) = node.profile() else { continue };
        assert_eq!(Example::fitting(profile).violations(node), [], "{}", node.name());
        for Constraint { place, rule } in profile.constraints() {
            let mut broken = Example::fitting(profile);
            *broken.at(place) = types(if rule == Rule::Vector { "i7" } else { "v7p1" })[0];
            let is_blamed = |violation: &Violation| matches!(violation, Violation::Type { constraint, .. } if constraint.place == place);
            assert!(broken.violations(node).first().is_some_and(is_blamed), "{} {place}", node.name());
        }
        let mut long = Example::fitting(profile);
        long.0[0].extend(types("i32"));
        assert!(matches!(long.violations(node)[..], [Violation::Count { .. }]), "{}", node.name());
    }
}

#[test]
fn nine_nodes_have_only_a_name() {
    let unprofiled: Vec<&str> = Node::all().filter(|node| node.profile().is_none()).map(Node::name).collect();
    let expected = "BUILD_VERTICAL_VECTOR CONST_ADDRESS DOT4 DUMMY_CHAIN MAD_I64_I32 MAD_U64_U32 R600_EXPORT \
                    TEXTURE_FETCH WAVE_ADDRESS";
    assert_eq!(unprofiled.join(" "), expected);
    assert_eq!(verdict("DOT4", "ch", ""), "");
}

#[test]
fn each_kind_of_constraint_fails_by_name() {
    let cases = [
        ("AMDGPUISD::FMED3", "f32", "f32,i32,f32", "operand 1 must be the same as result 0, not i32"),
        ("FMED3", "i32", "f32,f32,f32", "result 0 must be a floating-point type, not i32"),
        ("BFI", "i32", "i32,i32,f32", "operand 2 must be an integer type, not f32"),
        ("CONST_DATA_PTR", "i32", "i64", "result 0 must be i64, not i32"),
        ("ATOMIC_CMP_SWAP", "i32,ch", "ch,f32,v2i32", "operand 1 must be a pointer (i32 or i64), not f32"),
        ("ATOMIC_CMP_SWAP", "i32,ch", "ch,i64,i32", "operand 2 must be a vector, not i32"),
        ("FFBH_U32", "v2i32", "i32", "operand 0 must be as many lanes wide as result 0, not i32"),
        ("ENDPGM_TRAP", "ch", "i32", "operand 0 must be ch, not i32"),
        ("FMA_W_CHAIN", "f32,ch,ch", "ch,f32,f32,f32", "result 2 must be glue, not ch"),
        ("FMA_W_CHAIN", "f32,ch,glue", "ch,f32,f32,f32,f32", "operand 4 must be glue, not f32"),
        ("FMA_W_CHAIN", "f32,ch,glue", "ch,f32", "the number of operands must be 4 or 5, not 2"),
        ("FMED3", "", "f32,f32,f32", "the number of results must be 1, not 0"),
        ("TC_RETURN", "ch", "ch,i64", "the number of operands must be at least 4, not 2"),
        ("TC_RETURN", "ch", "ch,i64,i64,i32,i32,glue", ""),
    ];
    for (name, results, operands, expected) in cases {
        assert_eq!(verdict(name, results, operands), expected, "{name}");
    }
}

#[test]
fn operands_are_compared_with_each_other_when_no_result_is_given() {
    let node = Node::find("FMED3", Release::NEWEST).unwrap();
    assert_eq!(node.verify(None, Some(&types("f16,f16,f16"))), []);
    assert_eq!(node.verify(None, Some(&types("f16,f32,f16"))).len(), 1);
}

#[test]
fn the_four_exempt_nodes_accept_what_the_backend_builds() {
    let exempt: Vec<&str> = Node::all().filter(|node| node.exemption().is_some()).map(Node::name).collect();
    assert_eq!(exempt, ["ELSE", "IF", "LDS", "LOOP"]);
    assert_eq!(verdict("IF", "i64,ch", "ch,i1,ch"), "");
    assert_eq!(verdict("LDS", "i32", "i32"), "");
}
