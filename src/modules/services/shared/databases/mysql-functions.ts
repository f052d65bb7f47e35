// MySQL has no catalog that says which functions have effects, and does not hold a stored function to what it declares.
// So a query may call only these. Any other word before a parenthesis is refused.

const KEYWORDS = `against all and any as between binary by case columns cube distinct distinctrow div else escape except
  exists explain from group grouping having in index intersect interval is join key lateral leading both trailing like
  limit match not of offset on or over partition regexp rlike rollup row select sets some sql_no_cache
  straight_join then to union
  using value values when where window xor for zone`;

const TYPES = `bigint bit char character datetime dec decimal double float int integer mediumint nchar numeric real smallint
  text tinyint varbinary varchar`;

const AGGREGATES = `any_value avg bit_and bit_or bit_xor count cume_dist dense_rank first_value group_concat lag last_value
  lead max median min nth_value ntile percent_rank percentile_cont percentile_disc rank row_number std stddev
  stddev_pop stddev_samp sum var_pop var_samp variance`;

const NUMBERS = `abs acos asin atan atan2 bit_count ceil ceiling conv cos cot crc32 crc32c degrees exp floor greatest least
  ln log log10 log2 mod pi pow power radians rand round sign sin sqrt tan truncate`;

const TEXT = `ascii bin bit_length char_length character_length charset chr coercibility collation compress concat
  concat_ws elt export_set extractvalue field find_in_set format format_bytes format_pico_time from_base64 hex insert
  instr lcase left length lengthb locate lower lpad ltrim make_set md5 mid natural_sort_key oct octet_length ord position quote
  regexp_instr regexp_like regexp_replace regexp_substr repeat replace reverse right rpad rtrim sformat sha sha1 sha2
  soundex space strcmp substr substring substring_index to_base64 to_char trim ucase uncompress uncompressed_length
  unhex updatexml upper weight_string`;

const TIMES = `add_months adddate addtime convert_tz curdate current_date current_time current_timestamp curtime date date_add
  date_format date_sub datediff day dayname dayofmonth dayofweek dayofyear extract from_days from_unixtime get_format
  hour last_day localtime localtimestamp makedate maketime microsecond minute month monthname now period_add
  period_diff quarter sec_to_time second str_to_date subdate subtime sysdate time time_format time_to_sec timediff
  timestamp timestampadd timestampdiff to_days to_seconds unix_timestamp utc_date utc_time utc_timestamp week weekday
  weekofyear year yearweek`;

const JSON_FUNCTIONS =
  `array array_append array_insert arrayagg compact contains contains_path depth detailed equals exists
  extract insert keys length loose merge merge_patch merge_preserve normalize object objectagg overlaps pretty query
  quote remove replace schema_valid search set storage_size table type unquote valid value`.replace(
    /\w+/g,
    "json_$&",
  );

const SHAPES =
  `area asbinary asgeojson astext aswkb aswkt buffer centroid contains crosses disjoint distance distance_sphere
  convexhull difference dimension endpoint envelope equals exteriorring geohash geometryn geometrytype geomfromgeojson
  geomfromtext geomfromwkb interiorringn intersection intersects isclosed isempty issimple isvalid latitude length
  linefromtext longitude numgeometries numinteriorrings numpoints overlaps pointfromtext pointn polygonfromtext simplify
  srid startpoint symdifference touches transform union within x y`.replace(/\w+/g, "st_$&");

const OTHERS = `bin_to_uuid cast coalesce connection_id convert current_role current_user database default if ifnull
  inet6_aton inet6_ntoa inet_aton inet_ntoa is_ipv4 is_ipv4_compat is_ipv4_mapped is_ipv6 is_uuid isnull linestring
  mbrcontains mbrintersects mbrwithin nullif nvl nvl2 point polygon schema session_user sleep system_user user uuid
  uuid_to_bin version`;

export const MAY_BE_CALLED: ReadonlySet<string> = new Set(
  [KEYWORDS, TYPES, AGGREGATES, NUMBERS, TEXT, TIMES, JSON_FUNCTIONS, SHAPES, OTHERS].join(" ").split(/\s+/),
);
