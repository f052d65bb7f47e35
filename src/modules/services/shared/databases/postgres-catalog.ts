// What PostgreSQL's own catalog says of a role, and of the functions that a query names.

/** Whatever has a lower id came with PostgreSQL. */
const FIRST_USER_ID = 16_384;

/** The ids of the languages `internal` and `c`, in which only a superuser can write a function. */
const COMPILED = "12, 13";

const IS_BUILT_IN = `(p.prolang IN (${COMPILED}) OR p.oid < ${FIRST_USER_ID})`;

export const DANGEROUS_PRIVILEGES = `
  SELECT CASE WHEN rolsuper THEN 'superuser' ELSE rolname::text END
  FROM pg_catalog.pg_roles
  WHERE pg_catalog.pg_has_role(session_user, oid, 'MEMBER')
    AND (rolsuper OR rolname IN ('pg_read_server_files', 'pg_write_server_files', 'pg_execute_server_program'))
  UNION
  SELECT 'EXECUTE on ' || p.proname
  FROM pg_catalog.pg_proc p, pg_catalog.pg_roles r
  WHERE p.proname IN ('pg_read_file', 'pg_read_binary_file', 'pg_ls_dir', 'lo_import', 'lo_export', 'pg_file_write')
    AND p.pronamespace = 'pg_catalog'::regnamespace AND p.prolang IN (${COMPILED}) AND p.proacl IS NOT NULL
    AND pg_catalog.pg_has_role(session_user, r.oid, 'MEMBER') AND NOT r.rolsuper
    AND pg_catalog.has_function_privilege(r.oid, p.oid, 'EXECUTE')`;

/** Volatile only because their results vary. */
const HARMLESS =
  `random random_normal gen_random_uuid uuidv4 uuidv7 uuid_generate_v4 array_sample array_shuffle
  clock_timestamp timeofday current_query pg_sleep pg_sleep_for pg_sleep_until pg_database_size pg_tablespace_size
  pg_relation_size pg_total_relation_size pg_table_size pg_indexes_size pg_partition_tree pg_partition_ancestors
  pg_blocking_pids pg_lock_status pg_stat_statements pg_is_in_recovery pg_is_wal_replay_paused pg_current_wal_lsn
  pg_current_wal_insert_lsn pg_current_wal_flush_lsn pg_last_wal_receive_lsn pg_last_wal_replay_lsn
  pg_last_xact_replay_timestamp pg_xact_commit_timestamp pg_sequence_last_value pg_control_system
  pg_control_checkpoint`.split(/\s+/);

/** Marked stable, although they run SQL or read views that are given as text, or use up a transaction id. */
const MISMARKED = "^(crosstab[0-9]?|connectby|xpath_table|.*_to_xml.*|txid_current|pg_current_xact_id)$";

/**
 * The first function that may have effects, among those that the query calls and those in the team's views that it
 * names. PostgreSQL requires every such function to be marked volatile. `row.f` calls `f(row)` if there is no
 * such column, so a name after a dot counts too. The cast to `name` cuts a long name as the parser does.
 * The query must have been parsed in this transaction: the parser locks each view that a name really stands for.
 */
export const FIRST_WITH_EFFECTS = `
  WITH RECURSIVE mention AS (
    SELECT * FROM pg_catalog.json_to_recordset($1) AS m(name name, qualifier name, "isCalled" bool, "followsDot" bool)
  ), used_view AS (
    SELECT c.oid, c.relname FROM mention m JOIN pg_catalog.pg_class c ON c.relname = m.name
    WHERE c.relkind = 'v'
      AND c.oid IN (SELECT relation FROM pg_catalog.pg_locks WHERE pid = pg_catalog.pg_backend_pid())
    UNION
    SELECT c.oid, v.relname FROM used_view v
    JOIN pg_catalog.pg_rewrite r ON r.ev_class = v.oid
    JOIN pg_catalog.pg_depend d ON d.classid = 'pg_catalog.pg_rewrite'::regclass AND d.objid = r.oid
    JOIN pg_catalog.pg_class c ON d.refclassid = 'pg_catalog.pg_class'::regclass AND c.oid = d.refobjid
    WHERE c.relkind = 'v'
  ), used AS (
    SELECT p.oid, CASE WHEN m."isCalled" THEN 'call' ELSE 'dot' END AS how, NULL::name AS view
    FROM mention m JOIN pg_catalog.pg_proc p ON p.proname = m.name
    JOIN pg_catalog.pg_namespace n ON n.oid = p.pronamespace
    WHERE CASE WHEN m."isCalled" AND m."followsDot" THEN n.nspname = m.qualifier
      ELSE n.nspname = ANY (pg_catalog.current_schemas(true))
        AND (m."isCalled" OR m."followsDot" AND p.pronargs >= 1 AND p.pronargs - p.pronargdefaults <= 1) END
    UNION ALL
    SELECT found[1]::oid, 'view', v.relname
    FROM used_view v JOIN pg_catalog.pg_rewrite r ON r.ev_class = v.oid AND r.ev_type = '1',
      pg_catalog.regexp_matches(r.ev_action::text, ':(?:op)?funcid ([0-9]+)', 'g') AS found
    WHERE v.oid >= ${FIRST_USER_ID}
  )
  SELECT p.proname, how, view, ${IS_BUILT_IN} AS is_built_in
  FROM used JOIN pg_catalog.pg_proc p USING (oid)
  WHERE p.prokind <> 'p' AND NOT 'internal'::regtype = ANY (p.proargtypes) AND p.prorettype <> 'trigger'::regtype
    AND CASE WHEN ${IS_BUILT_IN}
      THEN p.provolatile = 'v' AND p.proname <> ALL ('{${HARMLESS}}') OR p.proname ~ '${MISMARKED}'
      ELSE p.provolatile = 'v' END
  ORDER BY how
  LIMIT 1`;
