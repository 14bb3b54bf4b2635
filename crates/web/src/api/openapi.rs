//! The API's description, in OpenAPI 3.1.

use schemars::generate::SchemaSettings;
use serde_json::{Value, json};

use super::call::{Call, Fault};

pub fn document(calls: &[Call]) -> Value {
    let mut schemas =
        SchemaSettings::draft2020_12().with(|it| it.definitions_path = "/components/schemas".into()).into_generator();
    let (fault, mut paths) = (schemas.subschema_for::<Fault>(), json!({}));
    let with = |description: &str, schema: &schemars::Schema| json!({"description": description, "content": {"application/json": {"schema": schema}}});
    for call in calls {
        let picture = json!({"description": "The picture.", "content": {"image/png": {}, "image/svg+xml": {}}});
        let parameters = call
            .path
            .split(['{', '}'])
            .skip(1)
            .step_by(2)
            .map(|name| json!({"name": name, "in": "path", "required": true, "schema": {"type": "string"}}));
        let operation = &mut paths[call.path][call.method.as_str().to_lowercase()];
        *operation = json!({
            "summary": call.summary,
            "parameters": parameters.collect::<Vec<_>>(),
            "responses": {
                "200": call.gives.map_or(picture, |gives| with("It is done, and on disk.", &gives(&mut schemas))),
                "401": with("The token opens no seat.", &fault),
                "422": with("It is refused, and nothing has changed.", &fault),
                "429": with("Too many calls; wait for as long as Retry-After says.", &fault),
            },
        });
        if let Some(takes) = call.takes {
            operation["requestBody"] =
                json!({"required": true, "content": {"application/json": {"schema": takes(&mut schemas)}}});
        }
    }
    json!({
        "openapi": "3.1.0",
        "info": {"title": "Galloper", "version": "1", "description": "All that a seat can do. Fields may be added, but none is renamed or removed."},
        "security": [{"seat": []}],
        "paths": paths,
        "components": {
            "securitySchemes": {"seat": {"type": "http", "scheme": "bearer", "description": "The last part of the seat's link."}},
            "schemas": schemas.take_definitions(true),
        },
    })
}
